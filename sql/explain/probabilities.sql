-- One row is the class probabilities of a pair to show.
-- Parameters: $dataset, $pair_ids, $systems.
select
    pair_id,
    system,
    p_entailment,
    p_neutral,
    p_contradiction,
    truncated
from predictions
where
    dataset = $dataset
    and pair_id in (select unnest($pair_ids::varchar[]))
    and list_contains($systems::varchar[], system)
    and p_entailment is not null
order by pair_id, system
