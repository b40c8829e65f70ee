-- One row is why a hybrid changed its model's verdict on a pair to show.
-- Parameters: $dataset, $pair_ids, $systems.
select
    pair_id,
    system,
    model_label,
    reason,
    kind
from overrulings
where
    dataset = $dataset
    and pair_id in (select unnest($pair_ids::varchar[]))
    and list_contains($systems::varchar[], system)
order by pair_id, system
