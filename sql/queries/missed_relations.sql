-- The relations most often unmatched in false negatives. Parameters: system (default dep), dataset.
select
    m.label,
    count(*) filter (m.match_score = 0) as missing,
    count(*) as triplets,
    missing / triplets as share_missing
from matches as m
inner join errors as e on m.system = e.system and m.dataset = e.dataset and m.pair_id = e.pair_id
where
    e.error = 'false negative' and m.system = coalesce(getvariable('system'), 'dep')
    and m.dataset = coalesce(getvariable('dataset'), m.dataset)
group by m.label
order by missing desc, m.label asc
