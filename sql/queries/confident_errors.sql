-- The errors that a system was surest of. Parameters: system (default dep), dataset, top (20).
select
    dataset,
    pair_id,
    task,
    error,
    score,
    text,
    hypothesis
from errors
where
    system = coalesce(getvariable('system'), 'dep')
    and dataset = coalesce(getvariable('dataset'), dataset)
order by confidence desc, dataset asc, pair_id asc
limit coalesce(getvariable('top')::int, 20)
