-- Does a sentence of the dataset also stand in the training set, on either side?
-- One row is all the pairs that have such a sentence.
-- Parameters: $dataset, $unleaked, $quoted_dataset.
with sizes as (
    select count(*) as total from pairs
    where dataset = $dataset
),

leaks as (
    select
        l.*,  -- noqa: AM04
        sizes.total
    from temp.audit_leaks as l
    cross join sizes
)

select
    'sentences' as topic,
    count(*) / total as effect,
    true as is_large,
    format(
        '{:,} of the {} ({}) {} a sentence with {}, {:,} of them a whole pair',
        count(*), _store.counted(total, 'pair'), _store.percent(effect),
        if(count(*) = 1, 'shares', 'share'),
        array_to_string(list_sort(list(distinct other)), ' or '), count(*) filter (same_pair)
    ) as finding,
    'Split the data so that no sentence is in both sets' || if(
        count(*) = total, '.',
        format(
            ', or test on the other {}: `toolkit export --out unleaked.jsonl --dataset {} --pairs '
            || '--slice {}`.',
            _store.counted(total - count(*), 'pair'), $quoted_dataset, $unleaked
        )
    ) as advice,
    list({
        'is_partial': not same_pair, 'position': position, 'pair_id': pair_id,
        'other_dataset': other, 'other_pair_id': other_pair_id
    }) as pairs
from leaks
group by total
