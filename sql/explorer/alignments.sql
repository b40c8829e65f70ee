-- One row is a node's mapping in a pair to show.
-- Variables: dataset, and the lists systems and pair_ids.
select
    pair_id,
    system,
    hypothesis_node,
    text_node,
    relation,
    cost,
    weight,
    hypothesis_token,
    text_token
from alignments
where
    dataset = getvariable('dataset')
    and pair_id in (select unnest(getvariable('pair_ids')::varchar[]))
    and list_contains(getvariable('systems')::varchar[], system)
order by pair_id, system, hypothesis_token
