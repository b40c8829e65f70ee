-- One row is a pair whose text has every content word of its hypothesis. It is verbatim if the text
-- has even the other words, and all in the same form.
with forms as (
    select
        pair_key,
        list_has_all(list(form) filter (side = 'text'), list(form) filter (side = 'hypothesis'))
            as is_verbatim
    from temp.pair_words
    where regexp_matches(form, '[\pL\pN]') and lemma not in ('a', 'an', 'the', 'be')
    group by pair_key
)

select
    h.pair_key,
    bool_and(forms.is_verbatim) is true as is_verbatim
from temp.content_words as h
left join temp.content_words as t
    on h.pair_key = t.pair_key and h.stem = t.stem and h.side != t.side
left join forms on h.pair_key = forms.pair_key
where h.side = 'hypothesis'
group by h.pair_key
having bool_and(t.pair_key is not null)
