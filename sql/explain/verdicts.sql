-- One row is a system's decision on a pair to show.
-- Parameters: $dataset, $pair_ids, $systems.
select
    pair_id,
    system,
    label,
    score,
    confidence,
    correct,
    basis,
    in_training,
    rationale,
    coalesce(truncated, false) as truncated
from predictions
where
    dataset = $dataset
    and pair_id in (select unnest($pair_ids::varchar[]))
    and list_contains($systems::varchar[], system)
order by pair_id, system
