-- The pairs that one of two systems gets right and the other wrong.
-- Parameters: system, versus, dataset, top (20).
-- A system that is not named is the first by name.
with rivals as (
    select
        a.dataset,
        a.system,
        b.system as versus
    from runs as a
    inner join runs as b on a.dataset = b.dataset and a.system != b.system
    where
        coalesce(a.system = getvariable('system'), a.system not in ('always-true', 'always-false'))
        and coalesce(
            b.system = getvariable('versus'), b.system not in ('always-true', 'always-false')
        )
        and a.dataset = coalesce(getvariable('dataset'), a.dataset)
    qualify row_number() over (partition by a.dataset order by a.system, b.system) = 1
)

select
    p.dataset,
    p.pair_id,
    p.gold,
    if(a.correct, a.system, b.system) as right_system,
    if(a.correct, b.system, a.system) as wrong_system,
    if(a.correct, b.label, a.label) as wrong_label,
    if(a.correct, b.confidence, a.confidence) as wrong_confidence,
    p.text,
    p.hypothesis
from rivals as r
inner join predictions as a on r.system = a.system and r.dataset = a.dataset
inner join predictions as b
    on r.versus = b.system and a.dataset = b.dataset and a.pair_id = b.pair_id
inner join pairs as p on a.dataset = p.dataset and a.pair_id = p.pair_id
where a.correct != b.correct
order by wrong_confidence desc, p.dataset asc, p.position asc
limit coalesce(getvariable('top')::int, 20)
