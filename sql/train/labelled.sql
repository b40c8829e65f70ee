-- One row is a labelled pair of $datasets. Only training reads this.
-- Parameters: $datasets.
select
    p.pair_key,
    p.task,
    p.text_id,
    p.gold,
    md5(t.text || chr(31) || h.text)[1:12] as digest
from _store.golds as p
inner join _store.datasets as d on p.dataset_id = d.dataset_id
inner join _store.texts as t on p.text_id = t.text_id
inner join _store.texts as h on p.hypothesis_id = h.text_id
where p.gold is not null and list_contains($datasets, d.name)
order by d.data_hash, p.position
