-- One row is a claim with the measures of its wording that its score weighs.
with links as materialized (
    select
        w.parse_id,
        w.lemma || ' ' || w.dep || ' ' || head.lemma as link
    from temp.text_words as w
    inner join temp.text_words as head on w.parse_id = head.parse_id and w.head = head.token
),

held as materialized (
    select distinct
        s.source,
        l.link
    from temp.source_sentences as s
    inner join links as l on s.parse_id = l.parse_id
),

copying as (
    select
        c.claim_key,
        count(h.link) / greatest(count(l.link), 1) as shared_links
    from temp.asserting_claims as c
    left join links as l on c.parse_id = l.parse_id
    left join held as h on c.source = h.source and l.link = h.link
    group by c.claim_key
),

-- Words that lack support and follow each other are of one phrase.
phrased as (
    select
        *,
        count(*) filter (anywhere > 0) over (partition by claim_key order by token) as phrase
    from temp.judged_words
),

phrases as (
    select claim_key
    from phrased
    where anywhere = 0 and pos = 'n'
    group by claim_key, phrase
    having count(*) > 1
),

words as (
    select
        claim_key,
        sum(weight * (1 - anywhere)) / sum(weight) as lacking_share,
        count(*) filter (anywhere = 0 and pos = 'n') as nouns,
        count(*) filter (fault = 'name') as names,
        count(*) filter (fault = 'number') as numbers,
        count(reason) as conflicts,
        -- In a short claim, a new word is seldom a paraphrase.
        bool_or(is_short and anywhere = 0 and pos != 'r') as has_addition
    from temp.judged_words
    group by claim_key
),

relevances as (
    select
        claim_key,
        max(relevance) as relevance
    from temp.drawn_sentences
    group by claim_key
)

select
    c.claim_key,
    c.shared_links,
    pow(c.shared_links, 4) as copied,
    coalesce(r.relevance, 0) as relevance,
    round(coalesce(w.lacking_share, 0), 9) as lacking_share,
    ln(1 + coalesce(w.nouns, 0)) as lacking_nouns,
    least(coalesce(w.names, 0), 1)::double as lacking_name,
    least(coalesce(w.numbers, 0), 1)::double as lacking_number,
    least(coalesce(w.conflicts, 0), 1)::double as conflict,
    (w.has_addition is true)::double as addition,
    (c.claim_key in (select p.claim_key from phrases as p))::double as lacking_phrase
from copying as c
left join words as w on c.claim_key = w.claim_key
left join relevances as r on c.claim_key = r.claim_key
order by c.claim_key
