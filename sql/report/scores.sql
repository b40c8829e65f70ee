-- One row counts an application's pairs with one gold label in a twelfth of the range of scores.
-- Variables: system, dataset; optionally slice, task ('' for none).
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
        x.system = getvariable('system')
        and x.dataset = getvariable('dataset')
        and isfinite(x.score)
        and coalesce(coalesce(x.task, '') = getvariable('task'), true)
        and (getvariable('slice') is null or exists (
            select 1 from slice_pairs as s
            where s.slice = getvariable('slice') and s.dataset = x.dataset and s.pair_id = x.pair_id
        ))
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
