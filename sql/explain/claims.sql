-- One row is a claim of an answer to show.
-- Parameters: $dataset, $pair_ids, $systems.
select
    answer_id as pair_id,
    system,
    claim,
    label,
    score,
    reason,
    passage
from claims
where
    dataset = $dataset
    and answer_id in (select unnest($pair_ids::varchar[]))
    and list_contains($systems::varchar[], system)
order by answer_id, system, start_offset
