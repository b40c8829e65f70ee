-- One row is a system, with the one that should lead a report first: no baseline, the
-- user's own if it decides a whole dataset, deciding the most pairs, and best on the pairs that no
-- system was trained on. Three-way systems are ranked among themselves on three classes, and
-- against the others on two.
-- Parameters: $systems, $datasets; optionally $slice.
with decisions as (
    select
        x.system,
        r.traits,
        v.coverage,
        v.is_baseline,
        c.classes,
        x.correct::int as is_correct,
        x.correct_two_way::int as is_correct_two_way,
        x.in_training,
        bool_or(x.in_training) over (partition by x.dataset, x.pair_id) as is_seen
    from _store.counted_predictions as x
    inner join _store.datasets as d on x.dataset = d.name
    inner join _store.runs as r on x.system = r.system and d.dataset_id = r.dataset_id
    inner join runs as v on x.system = v.system and x.dataset = v.dataset
    inner join _store.run_classes as c on x.system = c.system and x.dataset = c.dataset
    where
        list_contains($systems::varchar[], x.system)
        and list_contains($datasets, x.dataset)
        and _store.in_slice($slice, x.dataset, x.pair_id)
),

-- Each list has the accuracy on the pairs that no system has seen, then on those that it has not.
systems as (
    select
        system,
        bool_and(is_baseline) as is_constant,
        bool_or('true' in (traits ->> 'is_imported', coalesce(traits ->> 'is_own', '')))
        and not is_constant as is_own,
        is_own and max(coverage) = 1 as is_preferred,
        max(classes) as most_classes,
        count(*) as n,
        [
            coalesce(avg(is_correct) filter (not is_seen), -1),
            coalesce(avg(is_correct) filter (not in_training), -1)
        ] as accuracy,
        [
            coalesce(avg(is_correct_two_way) filter (not is_seen), -1),
            coalesce(avg(is_correct_two_way) filter (not in_training), -1)
        ] as accuracy_two_way
    from decisions
    group by system
)

select
    system,
    is_constant,
    is_own
from systems
order by
    is_constant asc, is_preferred desc, n desc,
    -- On two classes, a system counts as no better than any that beats it on three.
    min(accuracy_two_way) over (
        partition by is_constant, is_preferred, n, most_classes
        order by accuracy desc, accuracy_two_way desc
    ) desc,
    most_classes desc, accuracy desc, list_position($systems, system) asc
