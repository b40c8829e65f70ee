-- One row is a run's two-way metrics if it said entailment for each score above a threshold. As in
-- `verify`, a run that checks claims also passes a score that equals the threshold, unless it is 0.
-- A pair without an answer is wrong at every threshold.
-- Thresholds divide [0, 1] into $steps, or a wider range if the run's scores need it. Without
-- $steps, they are the ends of that range and a short decimal between each two scores.
-- Parameters: optionally $systems and $datasets (lists of names), $slice, $steps.
with checked as (
    select
        p.system,
        p.dataset,
        p.pair_id,
        min(c.score) as score,
        bool_and(c.label is not null) as is_whole
    from _store.claims as c
    inner join _store.run_pairs as p on c.run_id = p.run_id and c.pair_key = p.pair_key
    group by all
),

-- An answer with a claim that has no verdict can fail by another claim, but never pass.
judged as (
    select
        x.system,
        x.dataset,
        r.kind = 'verification' as passes_ties,
        coalesce(c.score, x.score) as score,
        coalesce(c.is_whole, true) as can_pass,
        x.gold = 'entailment' as is_entailed,
        x.in_training,
        x.truncated
    from predictions as x
    inner join runs as r on x.system = r.system and x.dataset = r.dataset
    left join checked as c
        on x.system = c.system and x.dataset = c.dataset and x.pair_id = c.pair_id
    where
        x.gold is not null
        and (isfinite(x.score) or x.label is null)
        and coalesce(list_contains($systems, x.system), true)
        and coalesce(list_contains($datasets, x.dataset), true)
        and _store.in_slice($slice, x.dataset, x.pair_id)
),

totals as (
    select
        system,
        dataset,
        passes_ties,
        least(min(score), 0) as low,
        greatest(max(score), 1) as high,
        if($steps is null, list_sort(list_distinct(list(score) || [low, high])), []) as levels,
        count(*) as n,
        count(*) filter (is_entailed) as entailed,
        count(score) filter (not is_entailed) as scored_others,
        count(*) filter (in_training) as n_in_training,
        count(*) filter (truncated) as n_truncated
    from judged
    group by system, dataset, passes_ties
),

gaps as (
    select
        system,
        dataset,
        unnest(levels[:-2]) as below,
        unnest(levels[2:]) as above
    from totals
),

thresholds as (
    select
        system,
        dataset,
        round(low + (high - low) * unnest(range(coalesce($steps, 1) + 1)) / coalesce($steps, 1), 12)
            as threshold
    from totals
    union all
    select
        system,
        dataset,
        list_filter(
            list_transform(range(2, 16), lambda digits: round((below + above) / 2, digits::int)),
            lambda each: each > below and each < above
        )[1] as threshold
    from gaps
),

-- Going down, each threshold comes after the scores that pass it.
descent as (
    select
        system,
        dataset,
        score as height,
        if(passes_ties and score > 0, -1, 1) as turn,
        is_entailed,
        can_pass
    from judged
    where score is not null
    union all by name
    select
        system,
        dataset,
        threshold as height,
        0 as turn
    from thresholds
    where threshold is not null
),

passed as (
    select
        system,
        dataset,
        height as threshold,
        count(*) filter (is_entailed and can_pass) over so_far as tp,
        count(*) filter (not is_entailed and can_pass) over so_far as fp,
        count(*) filter (not is_entailed) over so_far as others
    from descent
    window so_far as (partition by system, dataset order by height desc, turn asc)
    qualify turn = 0
)

select
    t.system,
    t.dataset,
    p.threshold,
    t.n,
    (p.tp + t.scored_others - p.others) / t.n as accuracy,
    p.tp / nullif(p.tp + p.fp, 0) as precision,
    p.tp / nullif(t.entailed, 0) as recall,
    2 * p.tp / nullif(p.tp + p.fp + t.entailed, 0) as f1,
    p.tp,
    p.fp,
    t.entailed - p.tp as fn,
    t.scored_others - p.others as tn,
    t.n_in_training,
    r.coverage,
    r.outdated,
    t.n_truncated,
    (t.scored_others - p.others) / nullif(t.n - t.entailed, 0) as caught
from passed as p
inner join totals as t on p.system = t.system and p.dataset = t.dataset
inner join runs as r on t.system = r.system and t.dataset = r.dataset
order by t.dataset, t.system, p.threshold
