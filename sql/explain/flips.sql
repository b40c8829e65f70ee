-- One row is one of the five best edits that change a verdict on a pair to show.
-- Parameters: $dataset, $pair_ids, $systems.
select
    pair_id,
    system,
    side,
    words,
    replacement,
    label,
    effect
from flips
where
    dataset = $dataset and rank <= 5
    and pair_id in (select unnest($pair_ids::varchar[]))
    and list_contains($systems::varchar[], system)
order by pair_id, system, rank
