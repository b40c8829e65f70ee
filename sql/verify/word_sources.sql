-- One row is a word of a claim with a word of its source that stands for it: the same stem or
-- number, a short form, a stand-in that search would take, or a kind of it.
with held as materialized (
    select
        s.source,
        w.*  -- noqa: AM04
    from temp.source_sentences as s
    inner join temp.text_words as w on s.parse_id = w.parse_id
),

senses as materialized (
    select
        s.lemma,
        s.pos,
        s.synset_id
    from _store.senses as s
    semi join temp.text_words as w on s.lemma = w.lemma and s.pos = w.pos
    where s.rank <= 2
),

lineages as materialized (
    select
        s.lemma,
        s.pos,
        a.ancestor_id
    from senses as s
    inner join _store.ancestors as a on s.synset_id = a.synset_id
    where a.distance between 1 and if(s.pos = 'n', 3, 1)
),

stand_ins as materialized (
    select
        word,
        lemma,
        credit
    from temp.stand_in_terms
    union
    select
        s.lemma as word,
        l.lemma,
        0.6 as credit
    from senses as s
    inner join lineages as l on s.synset_id = l.ancestor_id
    union
    -- Writers put "rise" for "increase" as freely as the other way round.
    select
        l.lemma as word,
        s.lemma,
        0.4 as credit
    from senses as s
    inner join lineages as l on s.synset_id = l.ancestor_id
    where l.pos = 'v'
),

wanted as materialized (
    select
        claim_key,
        source,
        token,
        unnest([
            -- The million of "5 million" is not that of "2 million".
            if(value is null, stem, null),
            if(value is null or phrase = written, replace(form, '.', ''), null),
            value::varchar,
            initials,
            nullif(regexp_extract(form, '^([\d.]*\d)(?:st|nd|rd|th|k|m|b|bn)\.?$', 1), ''),
            if(length(form) > 6 and kind != 'number', left(form, 6) || '-', null),
            -- Oct. for October, and the other way round.
            if(kind = 'name', left(form, 3) || if(ends_with(form, '.'), '>', '.'), null)
        ]) as spelling,
        unnest([1, 1, 1, 1, 1, 0.8, 0.8]) as credit
    from temp.claim_words
    union all
    select
        w.claim_key,
        w.source,
        w.token,
        s.lemma as spelling,
        s.credit
    from temp.claim_words as w
    inner join stand_ins as s on w.lemma = s.word
    where w.kind != 'number'
),

offered as materialized (
    select
        source,
        parse_id,
        start_offset,
        end_offset,
        unnest(list_distinct(
            [
                stem, replace(form, '.', ''), lemma, value::varchar, initials, left(form, 6) || '-',
                if(written != form, left(form, 3) || if(ends_with(form, '.'), '.', '>'), null)
            ] || regexp_extract_all(form, '\pL{2,}|\d[\d.,]*')
        )) as spelling
    from held
)

select
    w.claim_key,
    w.token,
    o.parse_id,
    o.start_offset,
    o.end_offset,
    max(w.credit)::double as credit
from wanted as w
inner join offered as o on w.source = o.source and w.spelling = o.spelling
group by all
