-- The hypotheses without a triplet: fragments, or sentences that the parser misread.
-- Parameters: dataset, top (20).
select
    p.dataset,
    p.pair_id,
    p.gold,
    p.hypothesis
from pairs as p
where
    _store.is_chosen(getvariable('dataset'), p.dataset)
    and not exists (
        select 1 from triplets as t
        where t.dataset = p.dataset and t.pair_id = p.pair_id and t.side = 'hypothesis'
    )
order by p.dataset, p.position
limit coalesce(getvariable('top')::int, 20)
