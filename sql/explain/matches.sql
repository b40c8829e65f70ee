-- One row is a hypothesis triplet of a pair to show.
-- Parameters: $dataset, $pair_ids, $systems.
select
    pair_id,
    system,
    label,
    head,
    dependent,
    match_type,
    match_score,
    text_head,
    text_dependent
from matches
where
    dataset = $dataset
    and pair_id in (select unnest($pair_ids::varchar[]))
    and list_contains($systems::varchar[], system)
order by pair_id, system, position
