-- One row is an annotation of a dataset, or of some of its pairs.
-- Parameters: $dataset; optionally $pair_ids.
select *  -- noqa: AM04
from annotations
where dataset = $dataset and ($pair_ids is null or list_contains($pair_ids, pair_id))
