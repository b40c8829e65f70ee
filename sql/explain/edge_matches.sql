-- One row is an edge's match in a pair to show.
-- Parameters: $dataset, $pair_ids, $systems.
select
    pair_id,
    system,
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
    dataset = $dataset
    and pair_id in (select unnest($pair_ids::varchar[]))
    and list_contains($systems::varchar[], system)
order by pair_id, system, dependent_token, head_token, label
