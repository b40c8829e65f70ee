-- The pairs that exactly one of several systems gets right.
-- Parameters: system, dataset, top (20).
-- Unless all are three-way, all count as two-way.
with decisions as (
    select
        x.system,
        x.dataset,
        x.pair_id,
        if(min(r.classes) over (partition by x.dataset) = 2, x.correct_two_way, x.correct)
            as is_right
    from predictions as x
    inner join runs as r on x.system = r.system and x.dataset = r.dataset
    where
        not r.is_baseline
        and _store.is_chosen(getvariable('dataset'), x.dataset)
),

lone as (
    select
        dataset,
        pair_id,
        min(system) filter (is_right) as solver,
        count(*) filter (not is_right) as others_wrong
    from decisions
    group by dataset, pair_id
    having count(*) filter (is_right) = 1 and others_wrong > 0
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
