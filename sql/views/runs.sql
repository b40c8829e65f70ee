-- One row is a system that has been scored on a dataset.
--
-- kind: The built-in system that did the scoring.
-- signature: The data, parser, rules, lexicon, settings and release that produced the run.
select
    r.system,
    d.name as dataset,
    r.kind,
    r.signature
from _store.runs as r
inner join _store.datasets as d on r.dataset_id = d.dataset_id
where r.signature is not null
