-- One row is a number matched to one of another value, unless the hypothesis gives it as a bound or
-- an estimate that the text's number satisfies.
select
    a.pair_key,
    concat_ws(' ', a.h.bound, a.h.phrase) as hypothesis_words,
    a.t.phrase as text_words
from _store.run_alignments as a
where
    a.h.value != a.t.value
    and not case a.h.bound
        when 'over' then a.t.value > a.h.value
        when 'under' then a.t.value < a.h.value
        when 'about' then abs(a.t.value - a.h.value) <= 0.1 * abs(a.h.value)
        else false
    end
