-- One row is a word of a couple with what WordNet says of it: the synsets near it, those above
-- them, and its glosses.
with entries as (
    select distinct
        unnest([lemma, text_lemma]) as lemma,
        unnest([pos, text_pos]) as pos
    from temp.word_couples
),

senses as (
    select s.*
    from temp.pair_senses as s
    semi join entries as e on s.lemma = e.lemma and s.pos = e.pos
    where s.rank <= 3
),

-- A word's commonest senses, and the synsets that say nearly the same in any part of speech.
near as (
    select
        lemma,
        pos,
        synset_id
    from senses
    union
    select
        s.lemma,
        s.pos,
        p.target_id as synset_id
    from senses as s
    inner join temp.pair_pointers as p on s.synset_id = p.synset_id
    anti join temp.exclusive_synsets as x on p.target_id = x.synset_id
    where
        p.relation in (
            'derivation', 'pertains_to', 'similar', 'verb_group', 'entails', 'causes', 'see_also'
        )
),

-- What those are a kind, a part or a member of.
above as (
    select
        n.lemma,
        n.pos,
        a.ancestor_id as synset_id
    from near as n
    inner join _store.ancestors as a on n.synset_id = a.synset_id
    where a.distance between 1 and 2
    union all
    select
        n.lemma,
        n.pos,
        p.target_id as synset_id
    from near as n
    inner join _store.pointers as p on n.synset_id = p.synset_id
    where p.relation in ('part_of', 'member_of')
),

facts as (
    select
        *,
        'near' as fact
    from near
    union all by name
    select
        *,
        'above' as fact
    from above
    union all by name
    select
        s.lemma,
        s.pos,
        ' ' || regexp_replace(lower(y.gloss), '\W+', ' ', 'g') as gloss
    from senses as s
    inner join _store.synsets as y on s.synset_id = y.synset_id
)

select
    lemma,
    pos,
    list(synset_id) filter (fact = 'near') as near,
    list(synset_id) filter (fact = 'above') as above,
    string_agg(gloss, '') as gloss
from facts
group by all
