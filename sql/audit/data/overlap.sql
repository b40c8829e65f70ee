-- Does the share of the hypothesis's words that the text has give the label away?
-- One row is a class on one side of a cut.
select
    'overlap' as topic,
    hits,
    trials,
    rest_hits,
    rest_trials,
    effect,
    is_large,
    format(
        'Word overlap gives the label away: {} of the {} whose text has {} of the hypothesis''s '
        || 'words {}',
        _store.percent(hits / trials), _store.counted(trials, 'pair'),
        if(is_above, if(cut = 1, '', 'at least '), 'less than ') || _store.percent(cut), contrast
    ) as finding,
    'Add pairs that share their words and are not entailed, and entailed pairs in other words.'
        as advice,
    pairs
from temp.audit_cuts
where measure = 'overlap'
