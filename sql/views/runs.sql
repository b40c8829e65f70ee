-- One row is a system that has been scored on a dataset.
--
-- kind: The built-in system that did the scoring, or imported.
-- coverage: The share of the dataset's pairs that it decides; below 1 for a partial import.
-- signature: The data, parser, rules, lexicon, settings and release that produced the run.
select
    r.system,
    d.name as dataset,
    r.kind,
    if(r.kind = 'imported', (
        select count(*) from _store.predictions as x
        where x.run_id = r.run_id
    ) / (
        select count(*) from _store.pairs as p
        where p.dataset_id = r.dataset_id
    ), 1) as coverage,
    r.signature
from _store.runs as r
inner join _store.datasets as d on r.dataset_id = d.dataset_id
where r.signature is not null
