-- One row is a step of the proof, whole or broken, of a pair to show.
-- Parameters: $dataset, $pair_ids, $systems.
select
    pair_id,
    system,
    reason as edit,
    polarity,
    is_safe
from edits
where
    dataset = $dataset
    and pair_id in (select unnest($pair_ids::varchar[]))
    and list_contains($systems::varchar[], system)
order by pair_id, system, position
