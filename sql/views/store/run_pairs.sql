-- One row is a pair in a run, under the names that users know them by.
select
    r.run_id,
    p.pair_key,
    r.system,
    d.name as dataset,
    p.pair_id
from _store.runs as r
inner join _store.datasets as d on r.dataset_id = d.dataset_id
inner join _store.pairs as p on d.dataset_id = p.dataset_id
