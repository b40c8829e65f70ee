-- One row is a pair whose hypothesis is one short statement, made of the very words of a short
-- text. It has a full verb and names its parties: a copula or a pronoun leaves more unsaid.
-- The verb is no -ing form, which the parser too often attaches to the wrong noun.
with words as (
    select
        *,
        lag(form) over (partition by pair_key, side order by token) as previous,
        min(token) filter (pos = 'v') over (partition by pair_key, side) as first_verb
    from temp.pair_words
    where
        regexp_matches(form, '[\pL\pN?]')
        and (dep = 'cop' or lemma not in ('a', 'an', 'the', 'be'))
),

-- In "a group of men sang" and "Ann came with guests", the last noun shares in the action.
sharers as (
    select
        w.pair_key,
        list(w.form) as forms
    from words as w
    inner join words as link
        on w.pair_key = link.pair_key and w.side = link.side and w.head = link.token
    where
        w.side = 'text' and w.dep = 'pobj' and case link.form
            when 'of' then link.previous != 'front'
            when 'with' then link.token > link.first_verb
        end
    group by w.pair_key
),

sides as (
    select
        pair_key,
        list(form) filter (side = 'text') as in_text,
        list(form) filter (side = 'hypothesis') as in_hypothesis
    from words
    group by pair_key
    having
        count(*) filter (side = 'hypothesis' and pos = 'v' and is_content) <= 1
        and not bool_or(form = '?')
        and not bool_or(side = 'hypothesis' and (dep = 'cop' or tag in ('PRP', 'VBG')))
)

select s.pair_key
from sides as s
left join sharers on s.pair_key = sharers.pair_key
where
    len(s.in_text) <= 10 and len(s.in_hypothesis) <= 4 and list_has_all(s.in_text, s.in_hypothesis)
    and list_has_any(sharers.forms, s.in_hypothesis) is not true
