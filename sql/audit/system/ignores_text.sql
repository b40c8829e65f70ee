-- Does the system keep its verdict when the text is replaced by that of another pair?
-- One row is all the verdicts that should have changed, against keeping half of them.
-- Parameters: $title.
select
    'verdicts' as topic,
    count(*) filter (label = original) as hits,
    count(*) as trials,
    0.5::double as chance,
    hits / trials as effect,
    effect >= 0.6 as is_large,
    format(
        '{} keeps {} of the {} that should change when the text is replaced by another pair''s',
        $title, _store.percent(effect), _store.counted(trials, 'verdict')
    ) as finding,
    'Check that the text reaches the model, then train it on pairs that share a hypothesis and '
    || 'differ in their label.' as advice,
    list({
        'is_milder': label != 'entailment', 'pair_id': pair_id, 'label': label, 'other_text': text,
        'other_hypothesis': hypothesis
    }) filter (label = original) as pairs
from temp.audit_mismatches
