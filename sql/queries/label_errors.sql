-- Likely errors in the gold labels: pairs where all strong systems agree on another label.
-- Parameters: dataset, min_confidence (0.9), min_systems (2), top (20).
-- Pairs that you have annotated are left out.
select
    p.dataset,
    p.pair_id,
    p.gold,
    v.suggested,
    v.systems,
    v.mean_confidence,
    array_to_string(v.voters, ', ') as agreeing,
    p.text,
    p.hypothesis
from
    _store.label_votes(
        getvariable('dataset'), getvariable('min_confidence'), getvariable('min_systems')
    ) as v
inner join pairs as p on v.dataset = p.dataset and v.pair_id = p.pair_id
where v.is_doubted
order by v.systems desc, v.mean_confidence desc, p.dataset asc, p.position asc
limit coalesce(getvariable('top')::int, 20)
