-- One row is a number matched to one of another value, unless the hypothesis gives it as a bound or
-- an estimate that the text's number satisfies.
select
    a.pair_key,
    concat_ws(' ', a.h.bound, a.h.phrase) as hypothesis_words,
    concat_ws(' ', a.t.bound, a.t.phrase) as text_words
from temp.aligned_nodes as a
where not _store.satisfies(a.t.value, a.t.bound, a.h.value, a.h.bound, 0)
