-- One row is an embeddable text whose predicate the hypothesis repeats as its own. The hypothesis
-- then rests on what the text asserts, and not on what it takes for granted, as it does an
-- apposition. A predicate is a main verb, what a copula links, or what is reported.
with roots as (
    select
        pair_key,
        side,
        verb_token,
        verb_lemma
    from temp.embeddable_texts
    union all
    select
        pair_key,
        side,
        verb.token as verb_token,
        verb.lemma as verb_lemma
    from temp.statements
    where side = 'hypothesis' and not (has_negation or has_hedge)
),

predicates as (
    select
        r.pair_key,
        r.side,
        w.lemma
    from roots as r
    inner join temp.parent_words as w on r.pair_key = w.pair_key and r.side = w.side
    where
        w.lemma not in ('be', 'have', 'do') and 'neg' not in w.dependents and case
            when w.head is null then 'ccomp' not in w.dependents
            when w.head != r.verb_token then false
            when w.dep in ('attr', 'acomp') then r.verb_lemma = 'be'
            else w.dep = 'ccomp' and r.side = 'text' and r.verb_lemma in ('say', 'report')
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
    t.opening_end,
    t.opening
from temp.embeddable_texts as t
inner join repeated as r on t.pair_key = r.pair_key
where len(list_filter(t.lemmas, lambda w: w in (r.lemma, r.hypothesis_lemma))) = 1  -- noqa: RF02
