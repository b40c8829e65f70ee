-- One row is a hypothesis node whose counterpart is its antonym. Weakly matched verbs are antonyms
-- too if they are kinds of antonyms: "raise" is to increase, and "drop" to decrease.
with verbs as (
    select
        c.pair_key,
        c.h.node,
        unnest([true, false]) as in_hypothesis,
        unnest([c.h.lemma, c.t.lemma]) as lemma
    from temp.counterparts as c
    where c.is_weak and c.h.pos = 'v' and c.t.pos = 'v'
),

kinds as (
    select distinct
        v.pair_key,
        v.node,
        v.in_hypothesis,
        kind.lemma
    from verbs as v
    inner join temp.pair_senses as s on v.lemma = s.lemma and s.pos = 'v'
    inner join _store.ancestors as a on s.synset_id = a.synset_id
    inner join _store.senses as kind on a.ancestor_id = kind.synset_id
    -- Nearly any verb is a kind of a topmost one, such as "change".
    semi join _store.ancestors as above on a.ancestor_id = above.synset_id and above.distance = 1
    where s.rank <= 3 and a.distance <= 2 and kind.rank <= 2
)

select
    c.pair_key,
    c.h.node
from temp.counterparts as c
where c.relation = 'antonym'
union
select
    h.pair_key,
    h.node
from kinds as h
inner join kinds as t on h.pair_key = t.pair_key and h.node = t.node
inner join _store.antonyms as a on h.lemma = a.lemma and t.lemma = a.antonym
where h.in_hypothesis and not t.in_hypothesis and a.pos = 'v' and a.rank <= 2
