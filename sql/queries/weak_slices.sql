-- The slices on which a system falls furthest below its overall accuracy.
-- Parameters: system, dataset, min_pairs (5), top (20).
with decisions as (
    select
        system,
        dataset,
        pair_id,
        correct,
        avg(correct::int) over (partition by system, dataset) as overall
    from predictions
    where
        correct is not null
        and coalesce(
            system = getvariable('system'),
            system not in (
                select runs.system from runs
                where runs.is_baseline
            )
        )
        and _store.is_chosen(getvariable('dataset'), dataset)
)

select
    x.system,
    x.dataset,
    s.slice,
    count(*) as pairs,
    avg(x.correct::int) as accuracy,
    x.overall,
    (accuracy - x.overall) / sqrt(x.overall * (1 - x.overall) / pairs) as z
from decisions as x
inner join slice_pairs as s on x.dataset = s.dataset and x.pair_id = s.pair_id
group by x.system, x.dataset, x.overall, s.slice
having pairs >= coalesce(getvariable('min_pairs')::int, 5) and accuracy < x.overall
order by z, x.system, x.dataset, s.slice
limit coalesce(getvariable('top')::int, 20)
