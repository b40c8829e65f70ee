-- One row is a slice that a pair to show belongs to.
-- Parameters: $dataset, $pair_ids.
select
    pair_id,
    slice
from slice_pairs
where
    dataset = $dataset
    and pair_id in (select unnest($pair_ids::varchar[]))
order by pair_id, slice
