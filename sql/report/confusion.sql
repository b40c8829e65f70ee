-- One row is a cell of a system's confusion matrix in an application; gold is null if unlabelled.
-- Variables: systems (a list of names), dataset; optionally slice, task ('' for none).
select
    x.task,
    x.system,
    x.gold,
    x.label,
    x.correct,
    count(*) as n,
    count(*) filter (x.in_training) as n_in_training
from predictions as x
where
    list_contains(getvariable('systems'), x.system)
    and x.dataset = getvariable('dataset')
    and coalesce(coalesce(x.task, '') = getvariable('task'), true)
    and (getvariable('slice') is null or exists (
        select 1 from slice_pairs as s
        where s.slice = getvariable('slice') and s.dataset = x.dataset and s.pair_id = x.pair_id
    ))
group by x.task, x.system, x.gold, x.label, x.correct
order by x.task, list_position(getvariable('systems'), x.system), x.gold, x.label
