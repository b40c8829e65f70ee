-- A number that both sides state is changed in the hypothesis.
-- One row is a candidate. A count grows, since a smaller one may still follow.
with spelt as (
    select list(entry order by position) as names
    from temp.rewriting_words
    where list = 'number'
),

numbers as (
    select
        w.*,
        list_position(spelt.names, w.word) as spelt_value,
        case
            when regexp_full_match(w.word, '[1-9]\d{0,2}(,\d{3}){0,3}|\d{4}')
                then replace(w.word, ',', '')::bigint
        end as value,
        w.entity = 'DATE' and regexp_full_match(w.word, '(1[5-9]|20)\d\d') as is_year,
        unnest([3, 4, 5]) as step,
        spelt.names
    from temp.parent_words as w
    cross join spelt
    where
        w.side = 'hypothesis' and w.tag = 'CD' and w.is_shared and w.polarity != 'down'
        and w.last_word not in ('-', '/', '"') and w.inner_form = w.word
        and w.next_word not in ('-', '/', 'of')
),

changed as (
    select
        *,
        case
            when is_year then (value - step)::varchar
            when dep not in ('nummod', 'compound') or head < token then null
            when entity = 'DATE' and next_tag != 'NNS' then null
            when spelt_value > 1 then names[spelt_value + step]
            when next_word in ('%', 'percent', 'per')
                then if(value < 80, value + 4 * step, null)::varchar
            when value > 1 then format('{:,}', value * step)
        end as replacement
    from numbers
)

select
    c.pair_key,
    [_store.splice(c.side, c.start_offset, c.end_offset, c.replacement, null)] as splices
from changed as c
inner join temp.parent_sides as h on c.pair_key = h.pair_key and c.side = h.side
inner join temp.parent_sides as t on c.pair_key = t.pair_key and c.side != t.side
cross join temp.parent_lists as l
where
    c.replacement is not null and c.replacement not in t.words
    and not (h.has_negation or h.has_hedge or list_has_any(h.words, l.bounding))
