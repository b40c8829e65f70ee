-- One row is a stored text that may support a claim: one of the `top` best by weighted lemmas
-- (BM25, with synonyms and derived forms at a discount) and containment of the claim's triplets.
-- Parameters: $terms and $triplets (the rows of claim_terms.sql and claim_triplets.sql); optionally
-- $top (10), $collections, unless all are searched, and $documents, unless all of theirs are.
with given as (
    select unnest(
        $terms::struct(claim int, word varchar, lemma varchar, credit double)[],
        recursive := true
    )
),

-- A slot numbers a word of a claim.
terms as (
    select
        *,
        dense_rank() over (order by claim, word)::int as slot
    from given
),

wanted as (
    select unnest(
        $triplets::struct(
            claim int, label varchar, head varchar, dependent varchar
        )[],
        recursive := true
    )
),

totals as (
    select
        count(*) as passages,
        avg(length) as mean_length
    from _store.passages
    where coalesce(list_contains($collections, collection), true)
),

chosen as (
    select parse_id
    from _store.passages
    where list_contains($collections, collection)
),

documented as (
    select p.parse_id
    from _store.sentences as s
    inner join _store.parses as p on s.text_id = p.text_id
    where
        list_contains($documents, s.document)
        and coalesce(list_contains($collections, s.corpus), true)
),

postings as (
    select
        terms.slot,
        terms.credit,
        p.link,
        p.parse_id,
        p.length
    from _store.postings as p
    inner join terms on p.lemma = terms.lemma
    where
        ($collections is null or p.parse_id in (from chosen))
        and ($documents is null or p.parse_id in (from documented))
),

credits as (
    select
        slot,
        parse_id,
        length,
        max(credit) as credit
    from postings
    where link is null
    group by all
),

slots as (
    select distinct
        claim,
        word,
        slot
    from terms
),

counts as (
    select
        slot,
        sum(credit) as texts
    from credits
    group by slot
),

-- A word that no text has is as rare as a word can be.
rarities as (
    select
        s.claim,
        s.slot,
        totals.mean_length,
        ln(1 + totals.passages / (0.5 + coalesce(c.texts, 0))) as idf,
        idf / sum(idf) over (partition by s.claim) as share
    from slots as s
    cross join totals
    left join counts as c on s.slot = c.slot
),

lexical as (
    select
        r.claim,
        c.parse_id,
        round(sum(r.share * c.credit / (0.85 + 0.15 * (c.length / r.mean_length))), 9)
            as lemma_score
    from credits as c
    inner join rarities as r on c.slot = r.slot
    group by r.claim, c.parse_id
),

-- Each triplet of a claim with each stand-in for its dependent, as postings.sql has them.
links as (
    select
        h.claim,
        heads.slot,
        dense_rank() over (order by h.label, h.head, h.dependent) as triplet,
        _store.link_hash(h.label, d.lemma) as link
    from wanted as h
    inner join slots as heads on h.claim = heads.claim and h.head = heads.word
    inner join terms as d on h.claim = d.claim and h.dependent = d.word
),

-- The paper's containment, over every stored text.
contained as (
    select
        h.claim,
        t.parse_id,
        count(distinct h.triplet) as triplets
    from postings as t
    inner join links as h on t.slot = h.slot and t.link = h.link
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
-- By one key, DuckDB keeps only the best rows instead of sorting them all.
qualify
    row_number() over (partition by claim order by row(-relevance, parse_id))
    <= coalesce($top, 10)
order by claim asc, relevance desc, parse_id asc
