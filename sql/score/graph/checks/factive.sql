-- One row is a predicate that the hypothesis asserts, and the text has under a non-factive word.
select
    a.pair_key,
    a.h.phrase as hypothesis_words,
    a.t.non_factive || ' ... ' || a.t.phrase as text_words
from temp.counterparts as a
where a.h.is_predicate and a.t.non_factive is not null and a.h.non_factive is null
