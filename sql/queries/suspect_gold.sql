-- The pairs that every system misses, whose gold label may be wrong.
-- Parameters: dataset, min_systems (2), top (20).
with missed as (
    select
        dataset,
        pair_id,
        count(*) as systems,
        avg(confidence) as mean_confidence
    from predictions
    where
        system not in (
            select runs.system from runs
            where runs.is_baseline
        )
        and _store.is_chosen(getvariable('dataset'), dataset)
    group by dataset, pair_id
    having not bool_or(correct) and systems >= coalesce(getvariable('min_systems')::int, 2)
)

select
    p.dataset,
    p.pair_id,
    p.gold,
    m.systems,
    m.mean_confidence,
    p.text,
    p.hypothesis
from missed as m
inner join pairs as p on m.dataset = p.dataset and m.pair_id = p.pair_id
order by m.systems desc, m.mean_confidence desc, p.dataset asc, p.position asc
limit coalesce(getvariable('top')::int, 20)
