-- One row is two entries of a couple with what WordNet makes of the second in place of the first.
-- Where they are related in several ways, the commonest senses decide, and a likeness of kind
-- gives way to inclusion.
with couples as (
    select distinct
        c.t.entry as text_entry,
        c.h.entry,
        c.t.pos as text_pos,
        c.h.pos
    from temp.loose_couples as c
    where c.h.moved_word is null and coalesce(c.h.pos, c.t.pos) is not null
),

-- Tags are unsure, and colours, stuffs and nations are nouns as well as adjectives.
senses as (
    select
        c.*,
        t.synset_id as text_synset,
        h.synset_id,
        h.pos as sense_pos,
        t.rank + h.rank + if(h.pos in (c.pos, c.text_pos), 0, 2) as rarity
    from couples as c
    inner join temp.pair_senses as t on c.text_entry = t.lemma
    inner join temp.pair_senses as h on c.entry = h.lemma and t.pos = h.pos
    where
        (h.pos in (c.pos, c.text_pos) or (h.pos = 'n' and 'a' in (c.pos, c.text_pos)))
        and rarity <= if(h.pos = 'n', 9, 6)
),

ancestors as (
    select a.* from _store.ancestors as a
    where a.synset_id in (select unnest([s.synset_id, s.text_synset]) from senses as s)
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
            when h.distance = 0 then 'broader'
            when t.distance = 0 then 'narrower'
            else 'sister'
        end as relation,
        if(relation = 'sister', 3 + greatest(h.distance, t.distance), 0.5) as penalty
    from senses as s
    inner join ancestors as t on s.text_synset = t.synset_id
    inner join ancestors as h on s.synset_id = h.synset_id and t.ancestor_id = h.ancestor_id
    where
        s.synset_id != s.text_synset and (
            least(h.distance, t.distance) = 0
            or (s.sense_pos = 'n' and greatest(h.distance, t.distance) <= 2 and s.rarity <= 5)
        )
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
