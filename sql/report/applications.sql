-- One row is an application in a dataset, with its size and the gold labels in it.
-- Parameters: $datasets; optionally $slice.
select
    x.dataset,
    x.task,
    count(*) as n,
    count(x.gold) as labelled,
    list_sort(list_distinct(list(x.gold))) as golds
from pairs as x
where
    list_contains($datasets, x.dataset)
    and _store.in_slice($slice, x.dataset, x.pair_id)
group by x.dataset, x.task
order by x.task nulls last, x.dataset
