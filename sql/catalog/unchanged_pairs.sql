-- One row is a pair of the dataset $old_id with its counterpart in the replacement, $new_id: it has
-- the same sentences, and is alike in whichever $alike_in lists of id, gold, fields, and the
-- previous and the next pair. Several such are coupled in order. Those in temp.coupled are taken.
-- Parameters: $old_id, $new_id, $alike_in.
with described as (
    select
        pair_key,
        dataset_id,
        pair_id,
        task,
        [text_id, hypothesis_id] as sentences,
        hash(
            if(list_contains($alike_in, 'id'), pair_id, null),
            if(list_contains($alike_in, 'gold'), gold, null),
            if(list_contains($alike_in, 'fields'), [task, gold, meta], null),
            if(list_contains($alike_in, 'previous'), lag(sentences) over source, null),
            if(list_contains($alike_in, 'next'), lead(sentences) over source, null)
        ) as likeness
    from _store.pairs
    where dataset_id in ($old_id, $new_id)
    window source as (partition by dataset_id order by pair_key)
),

remaining as (
    select
        d.*,
        row_number() over (partition by d.dataset_id, d.sentences, d.likeness order by d.pair_key)
            as occurrence
    from described as d
    anti join temp.coupled as earlier on d.pair_key = earlier.old_key
    anti join temp.coupled as later on d.pair_key = later.new_key
),

shared_ids as (
    select pair_id from described
    group by pair_id
    having count(*) = 2
)

select
    earlier.pair_key as old_key,
    later.pair_key as new_key,
    earlier.pair_id as old_id,
    later.pair_id as new_id,
    coalesce(earlier.task, '') = coalesce(later.task, '') as has_same_task,
    -- It has another pair's id now, or has left its own to one.
    earlier.pair_id != later.pair_id and (
        earlier.pair_id in (select s.pair_id from shared_ids as s)
        or later.pair_id in (select s.pair_id from shared_ids as s)
    ) as is_renumbered
from remaining as earlier
inner join remaining as later
    on
        earlier.sentences = later.sentences and earlier.likeness = later.likeness
        and earlier.occurrence = later.occurrence
where earlier.dataset_id = $old_id and later.dataset_id = $new_id
order by earlier.pair_key
