-- One row is a system that has been scored on a dataset.
--
-- kind: The built-in system that did the scoring, or function, or imported.
-- coverage: The share of the dataset's pairs that it was applied to; below 1 for a partial run.
-- signature: The data, parser, rules, lexicon, settings and release that produced the run.
-- classes: How many labels the system tells apart: 2 or 3.
-- outdated: Whether its inputs or the rules have changed since, or those of the run under it.
-- n_truncated: The pairs that were cut to fit a model.
-- is_baseline: Whether the system gives every pair the same label, or never reads the text.
select
    r.system,
    d.name as dataset,
    r.kind,
    (
        select count(*) from _store.predictions as x
        where x.run_id = r.run_id
    ) / (
        select count(*) from _store.pairs as p
        where p.dataset_id = r.dataset_id
    ) as coverage,
    r.signature,
    (r.traits ->> 'classes')::int as classes,
    coalesce(r.outdated_by, base.outdated_by) is not null as outdated,
    (
        select count(*) from _store.predictions as x
        where x.run_id = r.run_id and x.truncated
    ) as n_truncated,
    (r.traits ->> 'is_baseline')::boolean as is_baseline
from _store.runs as r
inner join _store.datasets as d on r.dataset_id = d.dataset_id
left join _store.runs as base
    on r.dataset_id = base.dataset_id and (r.settings ->> 'over') = base.system
where r.signature is not null
