-- One row is a word and a WordNet antonym. Each such pair stands in both directions.
--
-- lemma: A word.
-- antonym: Its opposite.
-- pos: Their part of speech.
-- is_direct: False where an adjective reaches its opposite through a similar one: damp, wet, dry.
with direct as (
    select
        p.synset_id,
        p.lemma,
        p.target_lemma as antonym,
        y.pos
    from _store.pointers as p
    inner join _store.synsets as y on p.synset_id = y.synset_id
    where p.relation = 'antonym'
),

opposites as (
    select
        lemma,
        antonym,
        pos,
        true as is_direct
    from direct
    union all
    select
        s.lemma,
        direct.antonym,
        direct.pos,
        false as is_direct
    from direct
    inner join _store.pointers as p on direct.synset_id = p.synset_id and p.relation = 'similar'
    inner join _store.senses as s on p.target_id = s.synset_id
),

both_ways as (
    select
        unnest([opposites.lemma, opposites.antonym]) as lemma,
        unnest([opposites.antonym, opposites.lemma]) as antonym,
        opposites.pos,
        opposites.is_direct
    from opposites
)

select
    lemma,
    antonym,
    pos,
    bool_or(is_direct) as is_direct
from both_ways
where lemma != antonym
group by all
