-- One row is a text node that supports a weakly aligned node in another way: as the same word
-- again, a number within its bound, its acronym, a spelling of it, or by implying it.
with tried as (
    select
        c.pair_key,
        c.node,
        c.text_node,
        case
            when c.stem = c.text_stem or c.value = c.text_value then ('repeated', 1)
            when _store.satisfies(c.text_value, c.text_bound, c.value, c.bound, 0) then ('bound', 1)
            when c.class = 'number' then null
            when
                c.class in ('person', 'place', 'organisation', 'name')
                and least(length(c.lemma), length(c.text_lemma)) > 1
                and (
                    _store.abbreviates(c.lemma, c.text_lemma)
                    or _store.abbreviates(c.text_lemma, c.lemma)
                )
                then ('acronym', 1)
            when
                length(c.lemma) > 4 and jaro_winkler_similarity(c.lemma, c.text_lemma) > 0.9
                and damerau_levenshtein(c.lemma, c.text_lemma) <= 2
                and c.lemma not in (select s.lemma from temp.pair_senses as s)
                and left(c.lemma, 1) = left(c.text_lemma, 1)
                then ('spelling', 0.9)
            when i.lemma is not null then ('implied', _store.least_support())
        end::struct(how varchar, support double) as rescue
    from temp.weak_couples as c
    left join temp.implications as i on c.text_lemma = i.lemma and c.lemma = i.implication
)

select
    pair_key,
    node,
    text_node,
    rescue.how,
    rescue.support
from tried
where rescue is not null
