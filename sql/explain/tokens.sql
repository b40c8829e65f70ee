-- One row is a word of a pair to show, with the arc that leads to it.
-- Parameters: $dataset, $pair_ids.
select
    pair_id,
    side,
    token,
    sentence,
    form,
    lemma,
    dep,
    head
from tokens
where
    dataset = $dataset
    and pair_id in (select unnest($pair_ids::varchar[]))
order by pair_id, side, token
