-- The pairs that one of two systems gets right and the other wrong.
-- Parameters: system, versus, dataset, top (20).
-- A system that is not named is the first by name. If only one is three-way, both count as two-way.
with rivals as (
    select
        a.dataset,
        a.system,
        b.system as versus,
        a.classes != b.classes as is_mixed
    from runs as a
    inner join runs as b on a.dataset = b.dataset and a.system != b.system
    where
        coalesce(a.system = getvariable('system'), not a.is_baseline)
        and coalesce(b.system = getvariable('versus'), not b.is_baseline)
        and _store.is_chosen(getvariable('dataset'), a.dataset)
    qualify row_number() over (partition by a.dataset order by a.system, b.system) = 1
),

split_decisions as (
    select
        a.dataset,
        a.pair_id,
        a.system as right_system,
        b.system as wrong_system,
        b.label as wrong_label,
        b.confidence as wrong_confidence
    from rivals as r
    inner join predictions as a on a.system in (r.system, r.versus) and r.dataset = a.dataset
    inner join predictions as b
        on b.system in (r.system, r.versus) and a.dataset = b.dataset and a.pair_id = b.pair_id
    where if(r.is_mixed, a.correct_two_way > b.correct_two_way, a.correct > b.correct)
)

select
    p.dataset,
    p.pair_id,
    p.gold,
    s.right_system,
    s.wrong_system,
    s.wrong_label,
    s.wrong_confidence,
    p.text,
    p.hypothesis
from split_decisions as s
inner join pairs as p on s.dataset = p.dataset and s.pair_id = p.pair_id
order by s.wrong_confidence desc, p.dataset asc, p.position asc
limit coalesce(getvariable('top')::int, 20)
