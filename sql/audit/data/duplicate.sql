-- Do pairs repeat, and do the copies differ in their labels?
-- One row is the repeated pairs whose labels conflict, or those whose labels do not.
-- Parameters: $dataset.
with repeated as (
    select
        likeness,
        not _store.all_agree(list(gold)) as is_conflict,
        arg_min(pair_id, position) as first_id,
        arg_max(pair_id, position) as last_id,
        min(position) as position
    from temp.audit_pairs
    group by likeness
    having count(*) > 1
)

select
    if(r.is_conflict, 'conflicts', 'copies') as topic,
    count(distinct r.likeness) as originals,
    (count(*) - if(r.is_conflict, 0, originals)) / (select count(*) from temp.audit_pairs)
        as effect,
    true as is_large,
    format(
        '{:,} pairs are copies of {}, apart from case, punctuation and articles{}', count(*),
        _store.counted(originals, 'distinct pair'),
        if(r.is_conflict, ', and the copies have conflicting labels', '')
    ) as finding,
    if(
        r.is_conflict,
        'Read them, and correct the wrong labels with `toolkit annotate`.',
        'Keep one copy of each, or those pairs count more than the others.'
    ) as advice,
    list({
        'first': r.position, 'position': p.position, 'pair_id': p.pair_id,
        'other_dataset': $dataset,
        'other_pair_id': if(p.pair_id = r.first_id, r.last_id, r.first_id)
    }) as pairs
from temp.audit_pairs as p
inner join repeated as r on p.likeness = r.likeness
group by r.is_conflict
