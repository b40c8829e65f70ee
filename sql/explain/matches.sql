-- One row is a hypothesis triplet behind one of the decisions in decisions.sql.
select
    pair_id,
    label,
    head,
    dependent,
    match_type,
    match_score,
    text_head,
    text_dependent
from matches
where
    system = getvariable('system') and dataset = getvariable('dataset')
    and pair_id = coalesce(getvariable('pair_id'), pair_id)
order by pair_id, position
