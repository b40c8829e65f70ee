-- One row is a text that is one plain statement, whose main verb the hypothesis repeats as its own.
-- The hypothesis then rests on what the text asserts, and not on what it takes for granted.
select
    t.pair_key,
    t.words_end,
    t.length,
    opening.end_offset as opening_end,
    opening.inner_form as opening
from temp.statements as t
inner join temp.statements as h on t.pair_key = h.pair_key and t.verb.lemma = h.verb.lemma
inner join temp.parent_words as opening on t.pair_key = opening.pair_key and t.side = opening.side
where
    t.side = 'text' and h.side = 'hypothesis' and opening.token = 1
    and not (t.has_negation or t.has_hedge or h.has_negation or h.has_hedge)
    and t.verb.lemma not in ('be', 'have') and 'ccomp' not in t.verb.dependents
    and t.finite.tag != 'MD'
    and len(list_filter(t.lemmas, lambda each: each = t.verb.lemma)) = 1
