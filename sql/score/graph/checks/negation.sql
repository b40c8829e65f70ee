-- One row is a predicate matched to one of the opposite polarity that is not its antonym.
select
    a.pair_key,
    concat_ws(' ', a.h.negator, a.h.phrase) as hypothesis_words,
    concat_ws(' ', a.t.negator, a.t.phrase) as text_words
from temp.aligned_nodes as a
where
    (a.h.is_predicate or a.t.is_predicate)
    and a.relation not in ('antonym', 'pos', 'none')
    and (a.h.negator is null) != (a.t.negator is null)
