-- One row is a run's two-way metrics if it said entailment for each score above a threshold.
-- Thresholds divide [0, 1] evenly, or a wider range if the run's scores need it. A pair without an
-- answer is wrong at every threshold.
-- Parameters: optionally $systems and $datasets (lists of names), $slice, $steps (20).
with judged as (
    select
        x.system,
        x.dataset,
        x.score,
        x.gold = 'entailment' as is_entailed,
        x.in_training,
        x.truncated
    from predictions as x
    where
        x.gold is not null
        and (isfinite(x.score) or x.label is null)
        and coalesce(list_contains($systems, x.system), true)
        and coalesce(list_contains($datasets, x.dataset), true)
        and _store.in_slice($slice, x.dataset, x.pair_id)
),

ranges as (
    select
        system,
        dataset,
        least(min(score), 0) as low,
        greatest(max(score), 1) as high,
        coalesce($steps, 20) as steps
    from judged
    group by system, dataset
),

thresholds as (
    select
        system,
        dataset,
        round(low + (high - low) * unnest(range(steps + 1)) / steps, 12) as threshold
    from ranges
),

totals as (
    select
        t.system,
        t.dataset,
        t.threshold,
        count(*) as n,
        count(*) filter (j.score > t.threshold and j.is_entailed) as tp,
        count(*) filter (j.score > t.threshold and not j.is_entailed) as fp,
        count(*) filter (coalesce(j.score <= t.threshold, true) and j.is_entailed) as fn,
        count(*) filter (j.score <= t.threshold and not j.is_entailed) as tn,
        count(*) filter (j.in_training) as n_in_training,
        count(*) filter (j.truncated) as n_truncated
    from thresholds as t
    inner join judged as j on t.system = j.system and t.dataset = j.dataset
    group by t.system, t.dataset, t.threshold
)

select
    t.system,
    t.dataset,
    t.threshold,
    t.n,
    (t.tp + t.tn) / t.n as accuracy,
    t.tp / nullif(t.tp + t.fp, 0) as precision,
    t.tp / nullif(t.tp + t.fn, 0) as recall,
    2 * t.tp / nullif(2 * t.tp + t.fp + t.fn, 0) as f1,
    t.tp,
    t.fp,
    t.fn,
    t.tn,
    t.n_in_training,
    r.coverage,
    r.outdated,
    t.n_truncated
from totals as t
inner join runs as r on t.system = r.system and t.dataset = r.dataset
order by t.dataset, t.system, t.threshold
