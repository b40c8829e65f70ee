-- Can the label be guessed from the hypothesis alone?
-- One row is the baseline's accuracy, against that of always giving the commonest label.
-- Parameters: $hard.
with guesses as (
    select
        *,
        count(*) over (partition by class) as in_class
    from temp.audit_guesses
)

select
    'accuracy' as topic,
    count(*) filter (correct) as hits,
    count(*) as trials,
    max(in_class) / trials as chance,
    hits / trials - chance as effect,
    effect >= 0.05 as is_large,
    format(
        'A classifier that never sees the text gets {} of the {} right, against {} for always '
        || 'giving the commonest label',
        _store.percent(hits / trials), _store.counted(trials, 'pair'), _store.percent(chance)
    ) as finding,
    finding || '.' as note,
    format(
        'Also report accuracy on the {} that it misses, with `toolkit eval --slice {}`.',
        _store.counted(trials - hits, 'pair'), $hard
    ) as advice,
    list({ 'doubt': -confidence, 'pair_id': pair_id, 'label': label }) filter (correct) as pairs
from guesses
