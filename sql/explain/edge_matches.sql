-- One row is an edge's match behind one of the decisions in decisions.sql.
select
    pair_id,
    label,
    head,
    dependent,
    condition,
    text_label,
    distance,
    cost,
    weight
from edge_matches
where
    system = getvariable('system') and dataset = getvariable('dataset')
    and pair_id = coalesce(getvariable('pair_id'), pair_id)
order by pair_id, dependent_token, head_token, label
