-- The pairs that exactly one of several systems gets right.
-- Parameters: system, dataset, top (20).
with lone as (
    select
        dataset,
        pair_id,
        min(system) filter (correct) as solver,
        count(*) filter (not correct) as others_wrong
    from predictions
    where
        system not in ('always-true', 'always-false')
        and dataset = coalesce(getvariable('dataset'), dataset)
    group by dataset, pair_id
    having count(*) filter (correct) = 1 and others_wrong > 0
)

select
    s.solver as system,
    p.dataset,
    p.pair_id,
    p.gold,
    s.others_wrong,
    p.text,
    p.hypothesis
from lone as s
inner join pairs as p on s.dataset = p.dataset and s.pair_id = p.pair_id
where s.solver = coalesce(getvariable('system'), s.solver)
order by s.others_wrong desc, p.dataset asc, p.position asc
limit coalesce(getvariable('top')::int, 20)
