-- One row is a tenth of the range of confidence in an application, with the accuracy there.
-- There are none where a confidence lies outside [0, 1].
-- Parameters: $system, $dataset; optionally $task ('' for none), $slice.
with judged as (
    select
        x.task,
        x.confidence,
        x.correct,
        x.in_training,
        least(floor(round(x.confidence * 10, 9)), 9) as bin
    from _store.counted_predictions as x
    where
        x.system = $system
        and x.dataset = $dataset
        and x.gold is not null
        and x.confidence is not null
        and coalesce(coalesce(x.task, '') = $task, true)
        and _store.in_slice($slice, x.dataset, x.pair_id)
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
