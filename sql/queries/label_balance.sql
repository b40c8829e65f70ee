-- The gold labels of each dataset and task, which set the majority baseline.
-- Parameters: dataset.
select
    dataset,
    task,
    gold,
    count(*) as pairs,
    count(*) / sum(count(*)) over (partition by dataset, task) as share
from pairs
where _store.is_chosen(getvariable('dataset'), dataset)
group by dataset, task, gold
order by dataset, task, gold
