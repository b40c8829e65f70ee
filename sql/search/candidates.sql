-- One row is a stored text that may support a claim: one of the `top` best by weighted lemmas
-- (BM25, with synonyms and derived forms at a discount) and containment of the claim's triplets.
-- Variables: terms and triplets (the rows of claim_terms.sql and claim_triplets.sql), collections.
with terms as materialized (
    select unnest(
        getvariable('terms')::struct(claim int, word varchar, lemma varchar, credit double)[],
        recursive := true
    )
),

wanted as materialized (
    select unnest(
        getvariable('triplets')::struct(
            claim int, label varchar, head varchar, dependent varchar
        )[],
        recursive := true
    )
),

passages as materialized (
    select
        parse_id,
        length
    from _store.passages
    where coalesce(list_contains(getvariable('collections'), collection), true)
),

totals as (
    select
        count(*) as passages,
        avg(length) as mean_length
    from passages
),

postings as materialized (
    select
        terms.claim,
        terms.word,
        w.parse_id,
        max(terms.credit) as credit,
        any_value(p.length) as length
    from _store.words as w
    inner join terms on w.lemma = terms.lemma
    inner join passages as p on w.parse_id = p.parse_id
    group by all
),

rarities as materialized (
    select
        p.claim,
        p.word,
        ln(1 + totals.passages / (0.5 + sum(p.credit))) as idf
    from postings as p
    cross join totals
    group by p.claim, p.word, totals.passages
),

-- A word that no text has is as rare as a word can be.
masses as (
    select
        w.claim,
        sum(coalesce(r.idf, ln(1 + 2 * totals.passages))) as mass
    from (select distinct
        claim,
        word
    from terms) as w
    cross join totals
    left join rarities as r on w.claim = r.claim and w.word = r.word
    group by w.claim
),

lexical as materialized (
    select
        p.claim,
        p.parse_id,
        round(sum(r.idf * p.credit / (0.85 + 0.15 * p.length / totals.mean_length)) / m.mass, 9)
            as lemma_score
    from postings as p
    inner join rarities as r on p.claim = r.claim and p.word = r.word
    inner join masses as m on p.claim = m.claim
    cross join totals
    group by p.claim, p.parse_id, m.mass
),

-- The paper's containment, over every stored text.
contained as (
    select
        h.claim,
        t.parse_id,
        count(distinct row(h.label, h.head, h.dependent)) as triplets
    from wanted as h
    inner join terms as heads on h.claim = heads.claim and h.head = heads.word
    inner join terms as dependents on h.claim = dependents.claim and h.dependent = dependents.word
    inner join _store.triplets as t
        on h.label = t.label and heads.lemma = t.head and dependents.lemma = t.dependent
    group by all
),

sizes as (
    select
        claim,
        count(*) as triplets
    from wanted
    group by claim
),

scored as (
    select
        l.claim,
        l.parse_id,
        l.lemma_score,
        coalesce(c.triplets / s.triplets, 0) as containment,
        l.lemma_score + 0.2 * containment as relevance
    from lexical as l
    left join contained as c on l.claim = c.claim and l.parse_id = c.parse_id
    left join sizes as s on l.claim = s.claim
)

select
    claim,
    parse_id,
    lemma_score,
    containment,
    relevance
from scored
qualify
    row_number() over (partition by claim order by relevance desc, parse_id asc)
    <= coalesce(getvariable('top'), 10)
order by claim asc, relevance desc, parse_id asc
