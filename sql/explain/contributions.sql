-- One row is a feature's part in one of the decisions in decisions.sql, the weightiest first.
select
    pair_id,
    contribution,
    if(is_veto, 'veto: ', '') || reason as reason,
    words,
    feature
from contributions
where
    system = getvariable('system') and dataset = getvariable('dataset')
    and pair_id = coalesce(getvariable('pair_id'), pair_id)
order by pair_id asc, is_veto desc, abs(contribution) desc, feature asc
