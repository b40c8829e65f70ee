-- One row is a pair with the verdicts of those runs of a group that decide it, if several do.
-- Parameters: $dataset, $members.
select
    pair_id,
    position,
    count(*) as runs,
    list(coalesce(label, 'no answer')) as labels
from predictions
where dataset = $dataset and list_contains($members::varchar[], system)
group by pair_id, position
having runs > 1
