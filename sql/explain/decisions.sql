-- One row is the decision of the variable `system` on a pair of `dataset`: on `pair_id`, if set.
select
    x.system,
    x.dataset,
    x.pair_id,
    x.task,
    p.text,
    p.hypothesis,
    x.gold,
    x.label,
    x.score,
    x.confidence,
    x.correct,
    x.basis,
    x.in_training
from predictions as x
inner join pairs as p on x.dataset = p.dataset and x.position = p.position
where
    x.system = getvariable('system') and x.dataset = getvariable('dataset')
    and x.pair_id = coalesce(getvariable('pair_id'), x.pair_id)
order by x.position
