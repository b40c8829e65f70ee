-- One row is a word that a sentence can do without, if the phrase that it heads goes with it. The
-- links are those of spaCy's English pipelines. A sentence beside others is such a phrase too.
with words as (
    select
        *,
        lag(form) over sides = '-' or lead(form) over sides = '-' as is_hyphenated
    from temp.editable_words
    window sides as (partition by pair_key, side order by token)
),

heads as (
    select
        h.pair_key,
        h.side,
        h.token,
        h.dep,
        h.tag in ('NNS', 'NNPS') as is_plural,
        h.pos in ('NOUN', 'PROPN') as is_noun,
        -- In "he is outside", what looks like a modifier is the predicate.
        h.lemma = 'be' and not bool_or(d.dep in ('attr', 'acomp', 'ccomp')) as lacks_predicate,
        list(d.token) filter (d.dep = 'cc') as conjunctions
    from words as h
    inner join words as d on h.pair_key = d.pair_key and h.side = d.side and h.token = d.head
    group by h.pair_key, h.side, h.token, h.dep, h.tag, h.pos, h.lemma
)

select
    w.pair_key,
    w.side,
    w.token
from words as w
left join heads as h on w.pair_key = h.pair_key and w.side = h.side and w.head = h.token
where
    w.morph is null and w.is_hyphenated is not true
    and case
        when w.head is null then true
        when w.dep in ('neg', 'appos', 'relcl', 'acl', 'agent', 'intj', 'predet') then true
        when w.dep in ('amod', 'compound') then h.is_noun
        when w.dep in ('det', 'poss', 'nummod') then h.is_plural
        when w.dep in ('advmod', 'npadvmod', 'advcl', 'prep')
            then not h.lacks_predicate and w.tag != 'WRB' and w.lemma != 'of'
        -- The verb agrees with both subjects, and a conjunction cannot stay behind.
        when w.dep = 'conj'
            then h.dep not like 'nsubj%' and coalesce(h.conjunctions = [w.subtree[1] - 1], true)
    end
