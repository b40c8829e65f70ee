-- One row is an edge's match in a pair to show.
-- Variables: dataset, and the lists systems and pair_ids.
select
    pair_id,
    system,
    label,
    head,
    dependent,
    condition,
    text_label,
    cost,
    weight
from edge_matches
where
    dataset = getvariable('dataset')
    and pair_id in (select unnest(getvariable('pair_ids')::varchar[]))
    and list_contains(getvariable('systems')::varchar[], system)
order by pair_id, system, dependent_token, head_token, label
