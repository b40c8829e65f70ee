-- One row is a dataset that `probe` wrote. A command takes it only where it is named.
select d.name as dataset
from _store.datasets as d
where d.dataset_id in (
    select p.dataset_id from _store.pairs as p
    semi join _store.rewrites as r on p.pair_key = r.pair_key
)
