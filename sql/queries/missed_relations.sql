-- The relations most often unmatched in false negatives.
-- Parameters: system, dataset.
with evidence as (
    select
        system,
        dataset,
        pair_id,
        label,
        match_score = 0 as is_missing
    from matches
    union all
    select
        system,
        dataset,
        pair_id,
        label,
        condition = 'none' as is_missing
    from edge_matches
)

select
    m.system,
    m.label,
    count(*) filter (m.is_missing) as missing,
    count(*) as triplets,
    missing / triplets as share_missing
from evidence as m
inner join predictions as x
    on m.system = x.system and m.dataset = x.dataset and m.pair_id = x.pair_id
where
    x.gold = 'entailment' and x.label != 'entailment'
    and m.system = coalesce(getvariable('system'), m.system)
    and _store.is_chosen(getvariable('dataset'), m.dataset)
group by m.system, m.label
order by missing desc, m.system asc, m.label asc
