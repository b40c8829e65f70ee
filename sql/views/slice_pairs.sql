-- One row is a pair that belongs to a slice, built in or saved.
--
-- slice: The slice's name, as `eval --slice` takes it.
select
    s.slice,
    d.name as dataset,
    p.pair_id
from _store.slice_keys as s
inner join _store.pairs as p on s.pair_key = p.pair_key
inner join _store.datasets as d on p.dataset_id = d.dataset_id
