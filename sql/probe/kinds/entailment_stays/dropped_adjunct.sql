-- A phrase of time or place is dropped from the hypothesis.
-- One row is a candidate.
select
    pair_key,
    [_store.splice(side, preposition.phrase_start, preposition.phrase_end, '', null)] as splices
from temp.adjuncts
where
    side = 'hypothesis' and preposition.polarity = 'up' and not ends_with(preposition.phrase, '.')
    and (list_has_any(verb.dependents, ['dobj', 'agent']) or verb.tag = 'VBG')
