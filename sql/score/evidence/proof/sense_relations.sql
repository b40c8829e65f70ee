-- One row is two entries of a couple with what WordNet makes of the second in place of the first.
-- Where they are related in several ways, the commonest senses decide, and a likeness of kind
-- gives way to inclusion.
with couples as (
    select distinct
        c.t.entry as text_entry,
        c.h.entry,
        c.t.pos as text_pos,
        c.h.pos
    from temp.loose_couples as c  -- noqa: AL05
    where c.h.moved_word is null and coalesce(c.h.pos, c.t.pos) is not null
),

-- A working table has no statistics, so the planner is given the order of the joins.
text_senses as materialized (
    select
        c.*,
        t.synset_id as text_synset,
        t.pos as sense_pos,
        t.rank
    from couples as c
    inner join temp.pair_senses as t on c.text_entry = t.lemma
    -- Tags are unsure, and colours, stuffs and nations are nouns as well as adjectives.
    where t.pos in (c.pos, c.text_pos) or (t.pos = 'n' and 'a' in (c.pos, c.text_pos))
),

senses as (
    select
        t.* exclude (rank),  -- noqa: RF02
        h.synset_id,
        t.rank + h.rank + if(h.pos in (t.pos, t.text_pos), 0, 2) as rarity
    from text_senses as t
    inner join temp.pair_senses as h on t.entry = h.lemma and t.sense_pos = h.pos
    where rarity <= if(h.pos = 'n', 9, 6)
),

ancestors as (
    select a.* from _store.ancestors as a
    where a.synset_id in (select unnest([s.synset_id, s.text_synset]) from senses as s)
),

lineages as materialized (
    select
        s.text_synset,
        s.synset_id,
        t.ancestor_id,
        t.distance
    from senses as s
    inner join ancestors as t on s.text_synset = t.synset_id
    group by all
),

meetings as materialized (
    select
        t.text_synset,
        t.synset_id,
        t.distance as text_distance,
        h.distance
    from lineages as t
    inner join ancestors as h on t.synset_id = h.synset_id and t.ancestor_id = h.ancestor_id
    where t.synset_id != t.text_synset
),

-- Each adjective's head in its cluster of similar ones.
clusters as (
    select
        p.synset_id,
        p.target_id,
        x.synset_id is not null as is_exclusive
    from temp.pair_pointers as p
    left join temp.exclusive_synsets as x on p.target_id = x.synset_id
    where p.relation = 'similar'
),

found as (
    select
        s.*,
        'same' as relation,
        0 as penalty
    from senses as s
    where s.synset_id = s.text_synset and s.rarity <= 7
    union all
    select
        s.*,
        case
            when m.distance = 0 then 'broader'
            when m.text_distance = 0 then 'narrower'
            else 'sister'
        end as relation,
        if(relation = 'sister', 3 + greatest(m.distance, m.text_distance), 0.5) as penalty
    from senses as s
    inner join meetings as m on s.text_synset = m.text_synset and s.synset_id = m.synset_id
    where
        least(m.distance, m.text_distance) = 0
        or (s.sense_pos = 'n' and greatest(m.distance, m.text_distance) <= 2 and s.rarity <= 5)
    union all
    select
        s.*,
        if(t.is_exclusive and h.is_exclusive and t.target_id != h.synset_id, 'sister', 'close')
            as relation,
        if(relation = 'sister', 1, 1.5) as penalty
    from senses as s
    inner join clusters as t on s.text_synset = t.synset_id
    inner join clusters as h on s.synset_id = h.synset_id
    where
        s.synset_id != s.text_synset
        and (t.target_id in (h.target_id, h.synset_id) or (t.is_exclusive and h.is_exclusive))
    union all by name
    select
        c.*,
        'opposite' as relation,
        2 * a.rank as rarity,
        if(a.is_direct, -1, 1) as penalty
    from couples as c
    inner join _store.antonyms as a on c.text_entry = a.lemma and c.entry = a.antonym
    where a.rank <= 4
)

select
    text_entry,
    entry,
    text_pos,
    pos,
    min((rarity + penalty, relation))[2] as relation
from found
group by all
