-- One row counts an application's pairs with one gold label in a twelfth of the range of scores.
-- Parameters: $system, $dataset; optionally $task ('' for none), $slice.
with scored as (
    select
        x.task,
        x.gold,
        x.score,
        x.in_training,
        min(x.score) over (partition by x.task) as lowest,
        max(x.score) over (partition by x.task) as highest
    from predictions as x
    where
        x.system = $system
        and x.dataset = $dataset
        and isfinite(x.score)
        and coalesce(coalesce(x.task, '') = $task, true)
        and _store.in_slice($slice, x.dataset, x.pair_id)
),

binned as (
    select
        task,
        gold,
        in_training,
        lowest,
        if(highest > lowest, highest - lowest, 1) / 12 as width,
        least(floor(round((score - lowest) / width, 9)), 11) as bin
    from scored
)

select
    task,
    gold,
    lowest + bin * width as score_low,
    lowest + (bin + 1) * width as score_high,
    count(*) as n,
    count(*) filter (in_training) as n_in_training
from binned
group by task, gold, lowest, width, bin
order by task, gold, bin
