-- One row is the monotonicity of a token on one side of an English pair.
--
-- token: Its number in the text or hypothesis, from 1.
-- polarity: up if a broader word may take its place, down if a narrower one may, flat if neither.
-- form: The word as written.
-- operators: The operators in whose reach it stands, in order; null if there is none.
with marks as (
    select
        parse_id,
        token,
        _store.composed(list(effect)) as polarity,
        string_agg(phrase, ', ' order by operator_token) as operators
    from _store.scopes
    group by parse_id, token
),

english as (
    select p.parse_id
    from _store.parses as p
    inner join _store.parsers as r on p.parser_id = r.parser_id
    where r.language = 'en'
)

select
    s.dataset,
    s.pair_id,
    s.side,
    t.token,
    coalesce(m.polarity, 'up') as polarity,
    t.form,
    m.operators
from _store.all_sides as s
inner join english on s.parse_id = english.parse_id
inner join _store.tokens as t on s.parse_id = t.parse_id
left join marks as m on t.parse_id = m.parse_id and t.token = m.token
