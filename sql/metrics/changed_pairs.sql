-- One row is a pair that system b fixes (a is wrong and b right) or breaks (the reverse).
-- Parameters: $a, $b, $dataset; optionally $slice.
select
    if(b.correct, 'fixed', 'broken') as change,
    p.dataset,
    p.pair_id,
    p.task,
    p.gold,
    a.label as label_a,
    b.label as label_b,
    a.score as score_a,
    b.score as score_b,
    a.in_training as in_training_a,
    b.in_training as in_training_b,
    p.text,
    p.hypothesis
from predictions as a
inner join predictions as b on a.dataset = b.dataset and a.pair_id = b.pair_id
inner join pairs as p on a.dataset = p.dataset and a.pair_id = p.pair_id
where
    a.system = $a
    and b.system = $b
    and a.dataset = $dataset
    and a.correct != b.correct
    and _store.in_slice($slice, a.dataset, a.pair_id)
order by b.correct desc, p.position asc
