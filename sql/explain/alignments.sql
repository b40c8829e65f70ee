-- One row is a node's mapping behind one of the decisions in decisions.sql.
select
    pair_id,
    hypothesis_node,
    text_node,
    relation,
    cost,
    weight
from alignments
where
    system = getvariable('system') and dataset = getvariable('dataset')
    and pair_id = coalesce(getvariable('pair_id'), pair_id)
order by pair_id, hypothesis_token
