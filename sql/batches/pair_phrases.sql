-- One row is a token on one side of a pair in the batch, as the parser gave it, with the tokens of
-- the subtree that it heads.
with recursive sides as (
    select
        pair_key,
        unnest(['text', 'hypothesis']) as side,
        unnest([text_parse, hypothesis_parse]) as parse_id
    from temp.batch_pairs
),

parsed as (
    select t.*
    from _store.tokens as t
    semi join sides on t.parse_id = sides.parse_id
),

ascent as (
    select
        parse_id,
        token,
        start_offset,
        end_offset,
        token as above
    from parsed
    union all
    select
        a.* exclude (above),
        p.head as above
    from ascent as a
    inner join parsed as p on a.parse_id = p.parse_id and a.above = p.token
    where p.head is not null
),

subtrees as (
    select
        parse_id,
        above as token,
        list_sort(list(ascent.token)) as subtree,
        min(start_offset) as phrase_start,
        max(end_offset) as phrase_end
    from ascent
    group by parse_id, above
)

select
    sides.pair_key,
    sides.side,
    p.*,  -- noqa: AM04
    s.subtree,
    s.phrase_start,
    s.phrase_end
from sides
inner join parsed as p on sides.parse_id = p.parse_id
inner join subtrees as s on p.parse_id = s.parse_id and p.token = s.token
