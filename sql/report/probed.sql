-- One row is a dataset of rewrites, with its parent. $slice narrows the parents that are counted.
-- Parameters: optionally $slice.
select
    dataset,
    parent_dataset,
    count(*) filter (_store.in_slice($slice, parent_dataset, parent_pair_id)) as rewrites,
    count(distinct parent_pair_id) filter (
        _store.in_slice($slice, parent_dataset, parent_pair_id)
    ) as parents
from rewrites
group by dataset, parent_dataset
order by dataset
