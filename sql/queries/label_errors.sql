-- Likely errors in the gold labels: pairs where confident systems agree on another label.
-- Parameters: dataset, min_confidence (0.9), min_systems (2), top (20).
-- No confident system may side with the gold label. Pairs that you have annotated are left out.
with confident as (
    select
        x.dataset,
        x.pair_id,
        count(*) as systems,
        avg(x.confidence) as mean_confidence,
        list(x.system order by x.system) as agreeing,
        list(x.label) as labels,
        coalesce(min(nullif(x.label, 'not_entailment')), min(x.label)) as suggested
    from predictions as x
    anti join annotations as a on x.dataset = a.dataset and x.pair_id = a.pair_id
    inner join runs as r on x.system = r.system and x.dataset = r.dataset
    where
        x.confidence >= coalesce(getvariable('min_confidence')::double, 0.9)
        and not r.is_baseline and not x.in_training
        and x.dataset = coalesce(getvariable('dataset'), x.dataset)
    group by x.dataset, x.pair_id
    having not bool_or(x.correct)
)

select
    p.dataset,
    p.pair_id,
    p.gold,
    c.suggested,
    c.systems,
    c.mean_confidence,
    array_to_string(c.agreeing, ', ') as agreeing,
    p.text,
    p.hypothesis
from confident as c
inner join pairs as p on c.dataset = p.dataset and c.pair_id = p.pair_id
where
    c.suggested is not null and _store.all_agree(c.labels)
    and c.systems >= coalesce(getvariable('min_systems')::int, 2)
order by c.systems desc, c.mean_confidence desc, p.dataset asc, p.position asc
limit coalesce(getvariable('top')::int, 20)
