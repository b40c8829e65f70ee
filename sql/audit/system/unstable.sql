-- Do the runs of one group, such as the seeds of a recipe, differ in their verdicts?
-- One row is all the pairs on which they do.
-- Parameters: $group.
with couples as (
    select
        pair_id,
        position,
        runs,
        len(flatten([[1 for other in labels if not _store.agree(one, other)] for one in labels]))
        / (runs * (runs - 1)) as differing  -- noqa: RF03
    from temp.audit_seeds
)

select
    'verdicts' as topic,
    avg(differing) as effect,
    effect >= 0.02 as is_large,
    format(
        'The {} runs of {} do not all agree on {:,} of {}, and two of them differ on {} on average',
        max(runs), $group, count(*) filter (differing > 0), _store.counted(count(*), 'pair'),
        _store.percent(effect)
    ) as finding,
    'Report the mean over the group, and let `toolkit compare` test groups and not single runs.'
        as advice,
    list({ 'accord': -differing, 'position': position, 'pair_id': pair_id })
    filter (differing > 0) as pairs
from couples
