-- One row is a number of a claim that the sentences drawn for it count or date the same thing by.
-- It is met if one of theirs agrees with it, as 120 does with "over 100". A rival is close if
-- that thing also has the same head, as in "14 people died" and "40 people died".
with numbers as materialized (
    select
        w.parse_id,
        w.node,
        w.phrase,
        w.value,
        w.bound,
        w.head,
        head.start_offset as head_offset,
        head.stem as head_stem,
        if(above.pos in ('v', 'n'), above.stem, null) as above_stem,
        head.pos = 'n' and head.value is null and head.node != w.node as is_count,
        w.value between 1500 and 2100 and regexp_matches(w.form, '^\d{4}$') as is_year
    from temp.text_words as w
    inner join temp.text_words as head on w.parse_id = head.parse_id and w.head = head.token
    left join temp.text_words as above on head.parse_id = above.parse_id and head.head = above.token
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
),

compared as (
    select
        c.claim_key,
        own.node,
        d.phrase,
        d.pick,
        d.relevance,
        d.node as their_node,
        _store.satisfies(d.value, d.bound, own.value, own.bound, 0) as agrees,
        own.is_year = d.is_year and (
            own.head_stem = d.head_stem or (own.is_count and s.token is not null)
        ) as is_rival,
        own.above_stem = d.above_stem as is_close,
        own.is_count and d.is_count as are_counts
    from temp.asserting_claims as c
    inner join numbers as own on c.parse_id = own.parse_id
    inner join drawn as d on c.claim_key = d.claim_key
    left join temp.word_sources as s
        on
            c.claim_key = s.claim_key and own.head = s.token and d.parse_id = s.parse_id
            and d.head_offset = s.start_offset
)

select
    claim_key,
    node,
    coalesce(
        bool_or(agrees) filter (is_rival and is_close), bool_or(agrees) filter (is_rival)
    ) is true as is_met,
    bool_or(is_rival and is_close and are_counts and pick is not null) is true
    and bool_or(agrees and are_counts) is true as has_close_rival,
    arg_max(phrase, (is_close is true, relevance, -their_node))
    filter (is_rival and pick is not null) as theirs
from compared
group by all
having bool_or(is_rival)
