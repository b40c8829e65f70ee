-- One row is a pair to edit, with its parses: of those in $slice, and that $erring gets wrong.
-- Parameters: $dataset; optionally $pair_ids, $slice, $erring.
select
    a.pair_key,
    a.pair_id,
    a.task,
    a.text_parse,
    a.hypothesis_parse,
    p.text,
    p.hypothesis
from _store.all_pairs as a
inner join pairs as p on a.dataset = p.dataset and a.pair_id = p.pair_id
where
    a.dataset = $dataset and coalesce(list_contains($pair_ids::varchar[], a.pair_id), true)
    and _store.in_slice($slice, a.dataset, a.pair_id)
    and ($erring::varchar is null or a.pair_id in (
        select x.pair_id from predictions as x
        where x.system = $erring and x.dataset = $dataset and not x.correct
    ))
order by a.pair_key
