-- One row is a word and its antonym, in both orders. A satellite adjective takes the antonyms of
-- the adjective that it is similar to.
with direct as (
    select
        p.synset_id,
        p.lemma,
        opposite.lemma as antonym,
        opposite.pos,
        opposite.rank
    from _store.pointers as p
    inner join _store.senses as opposite
        on p.target_id = opposite.synset_id and p.target_lemma = opposite.lemma
    where p.relation = 'antonym'
),

opposites as (
    select
        d.lemma,
        d.antonym,
        d.pos,
        true as is_direct,
        greatest(d.rank, s.rank) as rank
    from direct as d
    inner join _store.senses as s on d.synset_id = s.synset_id and d.lemma = s.lemma
    union all
    select
        s.lemma,
        d.antonym,
        d.pos,
        false as is_direct,
        greatest(d.rank, s.rank) as rank
    from direct as d
    inner join _store.pointers as p on d.synset_id = p.synset_id and p.relation = 'similar'
    inner join _store.senses as s on p.target_id = s.synset_id
),

both_ways as (
    select
        unnest([o.lemma, o.antonym]) as lemma,
        unnest([o.antonym, o.lemma]) as antonym,
        o.pos,
        o.is_direct,
        o.rank
    from opposites as o
)

select
    lemma,
    antonym,
    pos,
    bool_or(is_direct) as is_direct,
    min(rank) as rank
from both_ways
where lemma != antonym
group by all
order by all
