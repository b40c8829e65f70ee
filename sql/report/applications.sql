-- One row is an application in a dataset, with its size.
-- Variables: datasets (a list of names); optionally slice.
select
    x.dataset,
    x.task,
    count(*) as n,
    count(x.gold) as labelled
from pairs as x
where
    list_contains(getvariable('datasets'), x.dataset)
    and (getvariable('slice') is null or exists (
        select 1 from slice_pairs as s
        where s.slice = getvariable('slice') and s.dataset = x.dataset and s.pair_id = x.pair_id
    ))
group by x.dataset, x.task
order by x.task nulls last, x.dataset
