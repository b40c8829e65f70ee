-- Does a word of the hypothesis give the label away?
-- One row is a word with a label.
-- Parameters: $dataset.
select
    lemma as topic,
    with_label as hits,
    c.pairs as trials,
    all_with_label - with_label as rest_hits,
    labelled - c.pairs as rest_trials,
    c.pairs * (share - base_rate) / labelled as effect,
    share - rest_hits / rest_trials >= 0.2 as is_large,
    '“' || if(len(forms) = 1, forms[1], lemma) || '”' as word,
    format('{} ({} of {:,})', word, _store.percent(share), c.pairs) as aside,
    format(
        'The word {} gives the label away: {} of the {} that have it in the hypothesis are '
        || 'labelled {}, against {} of the others',
        word, _store.percent(share), _store.counted(c.pairs, 'pair'), gold,
        _store.percent(rest_hits / rest_trials)
    ) as finding,
    format('Add pairs whose hypothesis has {} under the other labels.', word) as advice,
    members as pairs
from _store.cues($dataset) as c
where c.pairs >= 5 and c.pairs < labelled and exists (select 1 from temp.audit_labelled)
