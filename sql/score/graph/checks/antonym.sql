-- One row is a word matched to its antonym, where neither or both are negated.
select
    a.pair_key,
    concat_ws(' ', a.h.negator, a.h.phrase) as hypothesis_words,
    concat_ws(' ', a.t.negator, a.t.phrase) as text_words
from temp.counterparts as a
semi join temp.opposites as o on a.pair_key = o.pair_key and a.h.node = o.node
where (a.h.negator is null) = (a.t.negator is null)
