-- One row is a number matched to one of another value, unless the hypothesis gives it as a bound or
-- an estimate that the text's number satisfies. A bound never follows from its opposite.
select
    a.pair_key,
    concat_ws(' ', a.h.bound, a.h.phrase) as hypothesis_words,
    concat_ws(' ', a.t.bound, a.t.phrase) as text_words
from _store.run_alignments as a
where
    a.h.value is not null and a.t.value is not null
    and not case a.h.bound
        when 'over' then a.t.value >= a.h.value and a.t.bound is distinct from 'under'
        when 'under' then a.t.value <= a.h.value and a.t.bound is distinct from 'over'
        when 'about' then abs(a.t.value - a.h.value) <= 0.1 * abs(a.h.value)
        else a.t.value = a.h.value
    end
