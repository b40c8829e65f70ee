-- One row is a pair of the batch with what $author answered.
-- Parameters: $author, $first_pair, $last_pair.
select
    p.pair_key,
    a.label,
    a.p_entailment,
    a.p_neutral,
    a.p_contradiction,
    a.p_not_entailment,
    a.truncated,
    a.rationale
from _store.pairs as p
inner join _store.answers as a on p.text_id = a.text_id and p.hypothesis_id = a.hypothesis_id
where a.author = $author and p.pair_key between $first_pair and $last_pair
order by p.pair_key
