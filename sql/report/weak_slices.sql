-- One row is among the five slices, of ten pairs or more, on which a system falls the most
-- standard errors below its accuracy on the dataset.
-- Variables: system, dataset; optionally slice.
with decisions as (
    select
        x.pair_id,
        x.correct,
        x.in_training,
        avg(x.correct::int) over () as overall
    from predictions as x
    where
        x.system = getvariable('system')
        and x.dataset = getvariable('dataset')
        and x.gold is not null
        and (getvariable('slice') is null or exists (
            select 1 from slice_pairs as s
            where s.slice = getvariable('slice') and s.dataset = x.dataset and s.pair_id = x.pair_id
        ))
)

select
    m.slice,
    count(*) as n,
    avg(d.correct::int) as accuracy,
    d.overall,
    (accuracy - d.overall) / sqrt(d.overall * (1 - d.overall) / n) as z,
    count(*) filter (d.in_training) as n_in_training
from decisions as d
inner join slice_pairs as m on d.pair_id = m.pair_id
where m.dataset = getvariable('dataset')
group by m.slice, d.overall
having n >= 10 and accuracy < d.overall - 1e-9
order by z, m.slice
limit 5
