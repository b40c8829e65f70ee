-- One row is a kind of check that `audit` made, or could not make, of a dataset or a system.
--
-- system: The system or group of runs; null for a check of the data.
-- kind: The kind of check, as in `findings`.
-- question: What it looks for.
-- outcome: found, in order, not checked, or outdated if its pairs, labels or runs have changed.
-- note: Why it was not checked, or what else there is to know.
-- place: Its place among the kinds.
select
    d.name as dataset,
    c.system,
    c.kind,
    c.question,
    if(o.kind is null, c.outcome, 'outdated') as outcome,
    if(o.kind is null, c.note, 'What it rests on has changed. Run `toolkit audit` again.') as note,
    c.place
from _store.audit_checks as c
inner join _store.datasets as d on c.dataset_id = d.dataset_id
left join _store.outdated_checks as o
    on c.dataset_id = o.dataset_id and c.system is not distinct from o.system and c.kind = o.kind
order by d.dataset_id asc, c.system asc nulls first, c.place asc
