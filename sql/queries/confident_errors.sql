-- The errors that each system was surest of.
-- Parameters: system, dataset, top (20).
select
    system,
    dataset,
    pair_id,
    task,
    error,
    gold,
    label,
    score,
    confidence,
    text,
    hypothesis
from errors
where
    coalesce(
        system = getvariable('system'),
        system not in (
            select runs.system from runs
            where runs.is_baseline
        )
    )
    and _store.is_chosen(getvariable('dataset'), dataset)
-- Systems take turns, since their confidences are on different scales.
order by
    row_number() over (partition by system order by confidence desc, dataset asc, pair_id asc),
    system
limit coalesce(getvariable('top')::int, 20)
