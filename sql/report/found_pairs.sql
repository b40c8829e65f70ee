-- One row is a pair that the explorer lists, in one of the findings, with its counterpart if any.
-- Parameters: $dataset, $pair_ids, $findings.
select
    pair_id,
    finding_id,
    label,
    other_dataset,
    other_pair_id,
    other_gold,
    other_text,
    other_hypothesis
from finding_pairs
where
    dataset = $dataset
    and pair_id in (select unnest($pair_ids::varchar[]))
    and list_contains($findings::varchar[], finding_id)
order by pair_id, list_position($findings::varchar[], finding_id)
