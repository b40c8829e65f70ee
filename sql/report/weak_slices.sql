-- One row is among the five slices, of ten pairs or more, on which a system falls the most
-- standard errors below its accuracy on the dataset.
-- Parameters: $system, $dataset; optionally $slice.
with decisions as (
    select
        x.pair_id,
        x.correct,
        x.in_training,
        avg(x.correct::int) over () as overall
    from predictions as x
    where
        x.system = $system
        and x.dataset = $dataset
        and x.gold is not null
        and _store.in_slice($slice, x.dataset, x.pair_id)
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
where m.dataset = $dataset
group by m.slice, d.overall
having n >= 10 and accuracy < d.overall - 1e-9
order by z, m.slice
limit 5
