-- One row is a node's mapping in a pair to show.
-- Parameters: $dataset, $pair_ids, $systems.
select
    pair_id,
    system,
    hypothesis_node,
    text_node,
    relation,
    cost,
    weight,
    hypothesis_token as _hypothesis_token,
    text_token as _text_token
from alignments
where
    dataset = $dataset
    and pair_id in (select unnest($pair_ids::varchar[]))
    and list_contains($systems::varchar[], system)
order by pair_id, system, hypothesis_token
