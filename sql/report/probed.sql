-- One row is a dataset of rewrites with its parent, if either is among $datasets.
-- Parameters: $datasets.
select
    dataset,
    parent_dataset,
    count(*) as rewrites,
    count(distinct parent_pair_id) as parents
from rewrites
where list_has_any($datasets::varchar[], [dataset, parent_dataset])
group by dataset, parent_dataset
order by dataset
