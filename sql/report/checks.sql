-- One row is a check in an application: how many pairs it rejected, and how many of them rightly.
-- Variables: systems (a list of names), dataset; optionally slice, task ('' for none).
with fired as (
    select distinct
        system,
        pair_id,
        name
    from checks
    where list_contains(getvariable('systems'), system) and dataset = getvariable('dataset')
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
    x.dataset = getvariable('dataset')
    and coalesce(coalesce(x.task, '') = getvariable('task'), true)
    and (getvariable('slice') is null or exists (
        select 1 from slice_pairs as s
        where s.slice = getvariable('slice') and s.dataset = x.dataset and s.pair_id = x.pair_id
    ))
group by x.task, c.system, c.name
order by x.task asc, list_position(getvariable('systems'), c.system) asc, n desc, c.name asc
