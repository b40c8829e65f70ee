-- One row is a check in an application: how many pairs it rejected, and how many of them rightly.
-- Parameters: $systems, $dataset; optionally $task ('' for none), $slice.
with fired as (
    select distinct
        system,
        pair_id,
        name
    from checks
    where list_contains($systems, system) and dataset = $dataset
)

select
    x.task,
    c.system,
    c.name,
    count(*) as n,
    count(*) filter (x.gold != 'entailment') as rightly,
    avg((x.gold != 'entailment')::int) as share_right,
    count(*) filter (x.in_training) as n_in_training
from fired as c
inner join predictions as x on c.system = x.system and c.pair_id = x.pair_id
where
    x.dataset = $dataset
    and coalesce(coalesce(x.task, '') = $task, true)
    and _store.in_slice($slice, x.dataset, x.pair_id)
group by x.task, c.system, c.name
order by x.task asc, list_position($systems, c.system) asc, n desc, c.name asc
