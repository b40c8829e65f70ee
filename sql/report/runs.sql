-- One row is a run, with how many pairs it decides and how many it calls entailed.
-- Parameters: $systems, $datasets; optionally $slice.
select
    x.system,
    x.dataset,
    count(*) as n,
    count(*) filter (x.label = 'entailment') as n_entailment,
    count(*) filter (x.in_training) as n_in_training,
    count(x.confidence) > 0 as has_confidences,
    r.coverage,
    r.outdated,
    count(*) filter (x.truncated) as n_truncated,
    r.signature
from predictions as x
inner join runs as r on x.system = r.system and x.dataset = r.dataset
where
    list_contains($systems, x.system)
    and list_contains($datasets, x.dataset)
    and _store.in_slice($slice, x.dataset, x.pair_id)
group by x.system, x.dataset, r.coverage, r.outdated, r.signature
order by
    list_position($datasets, x.dataset),
    list_position($systems, x.system)
