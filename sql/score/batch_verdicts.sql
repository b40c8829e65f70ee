-- One row is a pair of the batch with the verdict of $author.
-- Parameters: $author, $first_pair, $last_pair.
select
    p.pair_key,
    v.label,
    v.p_entailment,
    v.p_neutral,
    v.p_contradiction,
    v.p_not_entailment,
    v.truncated,
    v.rationale
from _store.pairs as p
inner join _store.verdicts as v on p.text_id = v.text_id and p.hypothesis_id = v.hypothesis_id
where v.author = $author and p.pair_key between $first_pair and $last_pair
order by p.pair_key
