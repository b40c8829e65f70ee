-- One row is a system, with the one that should lead a report first: no constant baseline, the
-- user's own if it decides a whole dataset, deciding the most pairs, and best on the pairs that no
-- system was trained on. Where systems differ in their classes, all are counted on two.
-- Parameters: $systems, $datasets; optionally $slice.
with decisions as (
    select
        x.system,
        r.traits,
        v.coverage,
        v.is_baseline,
        if(
            bool_and(c.classes = 3 or v.is_baseline) over (partition by x.dataset),
            x.correct,
            x.correct_two_way
        )::int as is_correct,
        x.in_training,
        bool_or(x.in_training) over (partition by x.dataset, x.pair_id) as is_seen
    from predictions as x
    inner join _store.datasets as d on x.dataset = d.name
    inner join _store.runs as r on x.system = r.system and d.dataset_id = r.dataset_id
    inner join runs as v on x.system = v.system and x.dataset = v.dataset
    inner join _store.run_classes as c on x.system = c.system and x.dataset = c.dataset
    where
        list_contains($systems, x.system)
        and list_contains($datasets, x.dataset)
        and _store.in_slice($slice, x.dataset, x.pair_id)
)

select
    system,
    bool_and(is_baseline) as is_constant,
    bool_or('true' in (traits ->> 'is_imported', coalesce(traits ->> 'is_own', ''))) as is_own,
    max(coverage) = 1 as is_whole,
    count(*) as n,
    avg(is_correct) filter (not is_seen) as unseen_accuracy,
    avg(is_correct) filter (not in_training) as untrained_accuracy
from decisions
group by system
order by
    is_constant asc, is_own and is_whole desc, n desc,
    unseen_accuracy desc nulls last, untrained_accuracy desc nulls last,
    list_position($systems, system) asc
