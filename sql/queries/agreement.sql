-- How often two systems agree on entailment, and the two-way accuracy of trusting the right one.
-- Parameters: system, dataset.
with decisions as (
    select
        system,
        dataset,
        position,
        correct_two_way as correct,
        label = 'entailment' as entails
    from predictions
    where
        (
            system = getvariable('system')
            or system not in (
                select runs.system from runs
                where runs.is_baseline
            )
        )
        and _store.is_chosen(getvariable('dataset'), dataset)
)

select
    a.dataset,
    a.system,
    b.system as versus,
    count(*) as pairs,
    avg(coalesce(a.entails = b.entails, false)::int) as agreement,
    count(*) filter (not a.correct and not b.correct) as both_wrong,
    avg((a.correct or b.correct)::int) as oracle_accuracy
from decisions as a
inner join decisions as b on a.dataset = b.dataset and a.position = b.position
where a.system < b.system and coalesce(getvariable('system'), a.system) in (a.system, b.system)
group by a.dataset, a.system, b.system
order by a.dataset asc, oracle_accuracy desc, a.system asc, versus asc
