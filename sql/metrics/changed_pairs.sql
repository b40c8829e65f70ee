-- One row is a pair that system b fixes (a is wrong and b right) or breaks (the reverse).
-- Parameters: $a, $b, $dataset; optionally $slice, $two_way, $original_gold.
select
    if(x.b_correct, 'fixed', 'broken') as change,
    p.dataset,
    p.pair_id,
    p.task,
    x.a.gold,
    x.a.label as label_a,
    x.b.label as label_b,
    x.a.score as score_a,
    x.b.score as score_b,
    x.a.in_training as in_training_a,
    x.b.in_training as in_training_b,
    p.text,
    p.hypothesis,
    ra.coverage as coverage_a,
    rb.coverage as coverage_b,
    ra.outdated as outdated_a,
    rb.outdated as outdated_b,
    x.a.truncated as truncated_a,
    x.b.truncated as truncated_b
from _store.paired($a, $b, $dataset, $slice, null::varchar[], null, $two_way, $original_gold) as x
inner join pairs as p on x.dataset = p.dataset and x.pair_id = p.pair_id
inner join runs as ra on ra.system = $a and x.dataset = ra.dataset
inner join runs as rb on rb.system = $b and x.dataset = rb.dataset
where x.a_correct != x.b_correct
order by x.b_correct desc, p.position asc
