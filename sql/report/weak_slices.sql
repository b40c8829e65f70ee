-- One row is a slice of ten labelled pairs or more, with a system's errors there and on all pairs.
-- Parameters: $system, $dataset; optionally $slice.
with decisions as (
    select
        x.pair_id,
        x.correct,
        x.in_training,
        count(*) over () as n_overall,
        count(*) filter (not x.correct) over () as errors_overall
    from _store.counted_predictions as x
    where
        x.system = $system
        and x.dataset = $dataset
        and x.gold is not null
        and _store.in_slice($slice, x.dataset, x.pair_id)
)

select
    m.slice,
    count(*) as n,
    count(*) filter (not d.correct) as errors,
    1 - errors / n as accuracy,
    d.n_overall,
    d.errors_overall,
    count(*) filter (d.in_training) as n_in_training
from decisions as d
inner join slice_pairs as m on d.pair_id = m.pair_id
where m.dataset = $dataset
group by m.slice, d.n_overall, d.errors_overall
having n >= 10 and n < d.n_overall
order by accuracy, m.slice
