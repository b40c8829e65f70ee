-- One row is a pair of the dataset $dataset_id whose sentences are among $digests, the pairs
-- that a system was trained on, whatever their dataset was called.
-- Parameters: $run_id, $dataset_id, $digests.
select
    $run_id as run_id,
    p.pair_key
from _store.pairs as p
inner join _store.texts as t on p.text_id = t.text_id
inner join _store.texts as h on p.hypothesis_id = h.text_id
where
    p.dataset_id = $dataset_id
    and md5(t.text || chr(31) || h.text)[1:12] in (select unnest($digests::varchar[]))
