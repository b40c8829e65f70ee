-- One row is a lemma that can stand for a content word of a claim, with the credit that it earns.
-- The claims are the first texts of the database, which is a scratch one.
-- Parameters: $claims (how many), $language.
with words as (
    select distinct
        p.text_id as claim,
        w.lemma as word,
        w.pos
    from _store.words as w
    inner join _store.parses as p on w.parse_id = p.parse_id
    where w.is_content and w.lemma != 'be' and p.text_id <= $claims
),

derivations as (
    select
        p.lemma,
        p.target_lemma,
        unnest([p.lemma, p.target_lemma]) as either
    from _store.pointers as p
    where
        p.relation in ('derivation', 'pertains_to')
        and $language = 'en'
        and (
            p.lemma in (select w.word from words as w)
            or p.target_lemma in (select w.word from words as w)
        )
),

terms as (
    select
        claim,
        word,
        word as lemma,
        1.0 as credit
    from words
    union all
    select
        w.claim,
        w.word,
        s.synonym as lemma,
        0.6 as credit
    from words as w
    inner join synonyms as s on w.word = s.lemma and w.pos = s.pos
    where s.language = $language and s.rank <= 3
    union all
    select
        w.claim,
        w.word,
        if(w.word = p.lemma, p.target_lemma, p.lemma) as lemma,
        0.8 as credit
    from words as w
    inner join derivations as p on w.word = p.either
)

select
    claim,
    word,
    lemma,
    max(credit)::double as credit
from terms
group by all
order by all
