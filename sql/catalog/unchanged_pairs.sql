-- One row is a pair of the dataset $old_id that its replacement, $new_id, has too: the same id
-- and sentences. Its label and other fields may differ.
-- Parameters: $old_id, $new_id.
select
    earlier.pair_key as old_key,
    later.pair_key as new_key,
    coalesce(earlier.task, '') = coalesce(later.task, '') as has_same_task
from _store.pairs as earlier
inner join _store.pairs as later
    on
        earlier.pair_id = later.pair_id
        and earlier.text_id = later.text_id and earlier.hypothesis_id = later.hypothesis_id
where earlier.dataset_id = $old_id and later.dataset_id = $new_id
