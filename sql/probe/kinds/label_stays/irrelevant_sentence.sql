-- A sentence on another subject is added to the text.
-- One row is a candidate. The sentence shares no longer word with the pair.
with asides as (
    select
        entry,
        regexp_extract_all(lower(entry), '[a-z]{4,}') as words
    from temp.rewriting_words
    where list = 'aside'
),

vocabularies as (
    select
        pair_key,
        flatten(list(lemmas || words)) as words
    from temp.parent_sides
    group by pair_key
),

endings as (
    select
        pair_key,
        len(text) as length,
        case
            when regexp_matches(text, '[.!?]["”'')]?$') then ' '
            when regexp_matches(text, '[\pL\pN%)]$') then '. '
        end as joint
    from temp.parents
)

select
    e.pair_key,
    [_store.splice('text', e.length, e.length, e.joint || a.entry, null)] as splices
from endings as e
inner join vocabularies as v on e.pair_key = v.pair_key
cross join asides as a
where e.joint is not null and not list_has_any(a.words, v.words)
