-- One row is a pair to show.
-- Parameters: $dataset, $pair_ids.
select
    pair_id,
    dataset,
    position,
    task,
    gold,
    text,
    hypothesis
from pairs
where
    dataset = $dataset
    and pair_id in (select unnest($pair_ids::varchar[]))
order by pair_id
