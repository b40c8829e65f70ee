-- One row is a system's accuracy on the surest twentieth of an application, on two twentieths and
-- so on. Pairs of equal confidence count at their mean, as they do in CWS.
-- Parameters: $systems, $dataset; optionally $task ('' for none), $slice.
with levels as (
    select
        x.task,
        x.system,
        x.confidence,
        count(*) as tied,
        sum(x.correct::int) as hits,
        count(*) filter (x.in_training) as seen
    from _store.counted_predictions as x
    where
        list_contains($systems, x.system)
        and x.dataset = $dataset
        and x.gold is not null
        and coalesce(coalesce(x.task, '') = $task, true)
        and _store.in_slice($slice, x.dataset, x.pair_id)
    group by x.task, x.system, x.confidence
),

running as (
    select
        task,
        system,
        hits / tied as hit_rate,
        sum(tied) over surer - tied as pairs_before,
        sum(tied) over surer as pairs_through,
        sum(hits) over surer - hits as hits_before,
        sum(tied) over whole as total,
        sum(seen) over whole as n_in_training
    from levels
    window
        whole as (partition by task, system),
        surer as (partition by task, system order by confidence desc nulls last)
    qualify count(confidence) over whole > 0
),

cuts as (
    select
        *,
        unnest(list_distinct(list_transform(range(1, 21), lambda i: ceil(total * i / 20)))) as n  -- noqa
    from running
    where floor(20 * pairs_through / total) > floor(20 * pairs_before / total)
)

select
    task,
    system,
    n::bigint as n,
    n / total as answered,
    (hits_before + (n - pairs_before) * hit_rate) / n as accuracy,
    n_in_training::bigint as n_in_training
from cuts
where n > pairs_before and n <= pairs_through
order by task, list_position($systems, system), n
