-- Whether a system says entailment more often than is right as word overlap grows.
-- Parameters: system, dataset.
select
    x.system,
    x.dataset,
    f.overlap_band,
    count(*) as pairs,
    avg((x.gold = 'entailment')::int) as gold_entailed,
    avg((x.label is not distinct from 'entailment')::int) as called_entailed,
    avg(x.correct::int) as accuracy
from predictions as x
inner join pair_features as f on x.dataset = f.dataset and x.pair_id = f.pair_id
where
    x.gold is not null
    and coalesce(
        x.system = getvariable('system'),
        x.system not in (
            select runs.system from runs
            where runs.is_baseline
        )
    )
    and _store.is_chosen(getvariable('dataset'), x.dataset)
group by x.system, x.dataset, f.overlap_band
order by x.system, x.dataset, min(f.overlap)
