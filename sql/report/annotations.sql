-- One row is a stored correction or note on a pair that the explorer lists.
-- Parameters: $dataset, $pair_ids.
select
    pair_id,
    gold,
    note,
    original_gold
from annotations
where dataset = $dataset and pair_id in (select unnest($pair_ids::varchar[]))
order by pair_id
