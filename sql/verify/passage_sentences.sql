-- One row is a sentence of one of a claim's passages, which grow with their `width`: the best
-- sentence; those that support the claim together; and those with the next most relevant. One that
-- opens with a pronoun brings the sentence before it.
with chosen as (
    select
        claim_key,
        unnest(range(if(pick = 1, 1, 2), 4)) as width,
        parse_id
    from temp.joined_sentences
    union
    select
        claim_key,
        3 as width,
        parse_id
    from temp.drawn_sentences
    qualify row_number() over (partition by claim_key order by relevance desc, parse_id asc) <= 5
),

placed as (
    select
        p.*,
        s.source,
        s.position,
        s.document
    from chosen as p
    inner join temp.asserting_claims as c on p.claim_key = c.claim_key
    inner join temp.source_sentences as s on c.source = s.source and p.parse_id = s.parse_id
),

leaning as (
    select distinct parse_id from temp.text_words
    where token <= 3 and form in ('he', 'she', 'they', 'it', 'his', 'her', 'their', 'its')
),

whole as (
    select * from placed
    union
    select
        p.claim_key,
        p.width,
        s.parse_id,
        s.source,
        s.position,
        s.document
    from placed as p
    semi join leaning on p.parse_id = leaning.parse_id
    inner join temp.source_sentences as s
        on p.source = s.source and p.position = s.position + 1 and p.document = s.document
    where p.width > 1
),

matches as (
    select
        w.claim_key,
        w.parse_id,
        list_sort(list(distinct [w.start_offset, w.end_offset])) as spans
    from temp.word_sources as w
    semi join whole on w.claim_key = whole.claim_key and w.parse_id = whole.parse_id
    group by all
)

select
    p.claim_key,
    p.width,
    p.parse_id,
    p.document,
    t.text,
    coalesce(m.spans, []) as matches
from whole as p
inner join _store.texts as t on p.parse_id = t.text_id
left join matches as m on p.claim_key = m.claim_key and p.parse_id = m.parse_id
order by p.claim_key, p.width, p.position
