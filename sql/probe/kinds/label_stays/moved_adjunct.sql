-- A phrase of time or place moves from the end of a sentence to its front.
-- One row is a candidate.
select
    pair_key,
    [
        _store.splice(
            side, 0, subject.phrase_end, preposition.phrase || ', ' || subject.phrase, null
        ),
        _store.splice(side, preposition.phrase_start, preposition.phrase_end, '', null)
    ] as splices
from temp.adjuncts
where
    not ends_with(preposition.phrase, '.')
    -- A lone singular may be a name that the parser does not know, and must keep its capital.
    and not (subject.token = 1 and subject.tag in ('NN', 'JJ'))
