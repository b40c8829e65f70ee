-- One row is a slice that a pair to show belongs to.
-- Variables: dataset, and the list pair_ids.
select
    pair_id,
    slice
from slice_pairs
where
    dataset = getvariable('dataset')
    and pair_id in (select unnest(getvariable('pair_ids')::varchar[]))
order by pair_id, slice
