-- One row is a text that is one plain statement, whose predicate the hypothesis repeats as its own.
-- The hypothesis then rests on what the text asserts, and not on what it takes for granted, as it
-- does an apposition. A predicate is the main verb, what a copula links, or what is reported.
with predicates as (
    select
        s.pair_key,
        s.side,
        w.token,
        w.lemma,
        w.pos
    from temp.statements as s
    inner join temp.parent_words as w on s.pair_key = w.pair_key and s.side = w.side
    where
        w.lemma not in ('be', 'have') and 'neg' not in w.dependents and case
            when w.head is null then 'ccomp' not in w.dependents
            when w.head != s.verb.token then false
            when w.dep in ('attr', 'acomp') then s.verb.lemma = 'be'
            else w.dep = 'ccomp' and s.side = 'text' and s.verb.lemma in ('say', 'report')
        end
),

synonyms as (
    select
        s.lemma,
        s.synonym
    from _store.synonyms as s
    semi join predicates as p on s.lemma = p.lemma
    where s.pos = 'v' and s.rank <= 2
    union
    select
        lemma,
        lemma as synonym
    from predicates
),

repeated as (
    select
        t.pair_key,
        t.lemma,
        h.lemma as hypothesis_lemma
    from predicates as t
    inner join synonyms on t.lemma = synonyms.lemma
    inner join predicates as h on t.pair_key = h.pair_key and synonyms.synonym = h.lemma
    where t.side = 'text' and h.side = 'hypothesis'
)

select distinct
    t.pair_key,
    t.words_end,
    t.length,
    opening.end_offset as opening_end,
    opening.inner_form as opening
from temp.statements as t
inner join repeated as r on t.pair_key = r.pair_key
inner join temp.parent_sides as h on t.pair_key = h.pair_key and t.side != h.side
inner join temp.parent_words as opening on t.pair_key = opening.pair_key and t.side = opening.side
where
    t.side = 'text' and opening.token = 1 and t.finite.tag != 'MD'
    and not (h.has_negation or h.has_hedge) and 'neg' not in t.verb.dependents
    and t.subject.polarity != 'down' and 'advcl' not in t.verb.dependents
    and not list_has_any(t.words, ['no', 'only', 'few', 'too'])
    and len(list_filter(t.lemmas, lambda each: each in (r.lemma, r.hypothesis_lemma))) = 1
