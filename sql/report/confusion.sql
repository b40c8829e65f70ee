-- One row is a cell of a system's confusion matrix in an application; gold is null if unlabelled.
-- Parameters: $systems, $dataset; optionally $task ('' for none), $slice.
select
    x.task,
    x.system,
    x.gold,
    x.label,
    x.correct,
    count(*) as n,
    count(*) filter (x.in_training) as n_in_training
from _store.counted_predictions as x
where
    list_contains($systems, x.system)
    and x.dataset = $dataset
    and coalesce(coalesce(x.task, '') = $task, true)
    and _store.in_slice($slice, x.dataset, x.pair_id)
group by x.task, x.system, x.gold, x.label, x.correct
order by x.task, list_position($systems, x.system), x.gold, x.label
