-- One row is a predicate matched to one of the opposite polarity that is not its antonym.
select
    a.pair_key,
    concat_ws(' ', a.h.negator, a.h.phrase) as hypothesis_words,
    concat_ws(' ', a.t.negator, a.t.phrase) as text_words
from temp.counterparts as a
anti join temp.opposites as o on a.pair_key = o.pair_key and a.h.node = o.node
where (a.h.is_predicate or a.t.is_predicate) and (a.h.negator is null) != (a.t.negator is null)
