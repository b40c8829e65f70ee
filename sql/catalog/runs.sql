-- One row is a run, finished or waiting to be scored again.
select
    r.run_id as id,
    r.system,
    d.name as dataset,
    r.kind,
    r.settings,
    r.signature,
    r.inputs,
    r.fingerprint,
    r.outdated_by,
    r.traits
from _store.runs as r
inner join _store.datasets as d on r.dataset_id = d.dataset_id
order by r.run_id
