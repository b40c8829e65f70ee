-- One row is a number of a claim that the sentences drawn for it count or date the same thing by.
-- It is met if one of theirs agrees with it, as 120 does with "over 100".
with numbers as materialized (
    select
        w.parse_id,
        w.node,
        w.phrase,
        w.value,
        w.bound,
        head.stem as head_stem,
        w.class = 'time' or (w.value between 1500 and 2100 and head.pos is null) as is_year
    from temp.text_words as w
    inner join temp.text_words as head on w.parse_id = head.parse_id and w.head = head.token
    where w.value is not null and w.token = w.node
),

drawn as materialized (
    select
        d.claim_key,
        d.relevance,
        j.pick,
        n.*  -- noqa: AM04
    from temp.drawn_sentences as d
    inner join numbers as n on d.parse_id = n.parse_id
    left join temp.joined_sentences as j on d.claim_key = j.claim_key and d.parse_id = j.parse_id
)

select
    c.claim_key,
    own.node,
    bool_or(_store.satisfies(d.value, d.bound, own.value, own.bound, 0)) is true as is_met,
    arg_max(d.phrase, (d.relevance, -d.node)) filter (d.pick is not null) as theirs
from temp.asserting_claims as c
inner join numbers as own on c.parse_id = own.parse_id
inner join drawn as d
    on c.claim_key = d.claim_key and own.head_stem = d.head_stem and own.is_year = d.is_year
group by all
