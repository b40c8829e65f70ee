-- The text is put under "if".
-- One row is a candidate.
select
    t.pair_key,
    [
        _store.splice('text', 0, t.opening_end, 'If ' || t.opening, null),
        _store.splice('text', t.words_end, t.length, ', ' || w.entry, null)
    ] as splices
from temp.asserted_texts as t
cross join temp.rewriting_words as w
where w.list = 'consequence'
