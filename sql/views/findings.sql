-- One row is a fault that `audit` found in a dataset or a system, the largest first. A finding
-- goes when the pairs, labels or runs that it rests on change.
--
-- system: The system or group of runs; null for a finding about the data.
-- kind: The kind of check that found it, such as cue-word.
-- finding: What is wrong, with its figures.
-- advice: What to do about it.
-- n: The pairs concerned.
-- effect: The share of the dataset's pairs that the fault accounts for.
-- p_adjusted: Its p-value, corrected for every test of the audit; null if nothing is tested.
-- sql: A query whose rows are those pairs.
-- finding_id: What `finding_pairs` knows it by.
select
    d.name as dataset,
    f.system,
    f.kind,
    f.finding,
    f.advice,
    f.n,
    f.effect,
    f.p_adjusted,
    format('select * from finding_pairs where finding_id = ''{}''', f.finding_id) as sql,
    f.finding_id
from _store.findings as f
inner join _store.datasets as d on f.dataset_id = d.dataset_id
anti join _store.outdated_checks as o
    on f.dataset_id = o.dataset_id and f.system is not distinct from o.system and f.kind = o.kind
order by f.effect desc, f.finding_id asc
