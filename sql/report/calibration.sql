-- One row is a tenth of the range of confidence in an application, with the accuracy there.
-- There are none where a confidence lies outside [0, 1].
-- Variables: system, dataset; optionally slice, task ('' for none).
with judged as (
    select
        x.task,
        x.confidence,
        x.correct,
        x.in_training,
        least(floor(round(x.confidence * 10, 9)), 9) as bin
    from predictions as x
    where
        x.system = getvariable('system')
        and x.dataset = getvariable('dataset')
        and x.gold is not null
        and x.confidence is not null
        and coalesce(coalesce(x.task, '') = getvariable('task'), true)
        and (getvariable('slice') is null or exists (
            select 1 from slice_pairs as s
            where s.slice = getvariable('slice') and s.dataset = x.dataset and s.pair_id = x.pair_id
        ))
    qualify bool_and(x.confidence between 0 and 1) over (partition by x.task)
)

select
    task,
    bin / 10 as bin_low,
    count(*) as n,
    round(avg(confidence), 12) as confidence,
    avg(correct::int) as accuracy,
    count(*) filter (in_training) as n_in_training
from judged
group by task, bin
order by task, bin
