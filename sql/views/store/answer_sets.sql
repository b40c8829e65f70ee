-- One row is a dataset whose pairs are answers. They have no parses.
select
    d.dataset_id,
    d.name as dataset
from _store.datasets as d
semi join _store.answers as a on d.dataset_id = a.dataset_id
