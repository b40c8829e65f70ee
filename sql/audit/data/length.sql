-- Does the length of the text or of the hypothesis give the label away?
-- One row is a class on one side of a cut.
select
    measure as topic,
    hits,
    trials,
    rest_hits,
    rest_trials,
    effect,
    is_large,
    format(
        '{} whose {} has {} {}', _store.counted(trials, 'pair'), measure,
        if(is_above, 'at least', 'fewer than'), _store.counted(cut, 'word')
    ) as those,
    format(
        'Length gives the label away: {} of the {} {}', _store.percent(hits / trials), those,
        contrast
    ) as finding,
    format('Sample or write pairs so that each label has a {} of every length.', measure) as advice,
    pairs
from temp.audit_cuts
where measure != 'overlap'
