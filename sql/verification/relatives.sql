-- One row is a word of a claim with a word that WordNet, or your synonyms, relate to it. The claims
-- are all the texts of the database, which is a scratch one.
with words as materialized (
    select distinct
        lemma,
        case pos when 'VERB' then 'v' when 'ADJ' then 'a' when 'ADV' then 'r' else 'n' end as pos
    from _store.tokens
    where pos in ('NOUN', 'PROPN', 'VERB', 'ADJ', 'ADV')
),

own_senses as materialized (
    select
        s.lemma,
        s.pos,
        s.synset_id
    from _store.senses as s
    semi join words as w on s.lemma = w.lemma and s.pos = w.pos
    where s.rank <= 2
),

kin as materialized (
    select
        s.lemma,
        a.ancestor_id as synset_id,
        'broader' as relation
    from own_senses as s
    inner join _store.ancestors as a on s.synset_id = a.synset_id
    where a.distance = 1
    union
    select
        s.lemma,
        a.synset_id,
        'narrower' as relation
    from own_senses as s
    inner join _store.ancestors as a on s.synset_id = a.ancestor_id
    where a.distance between 1 and if(s.pos = 'n', 4, 1)
)

select
    w.lemma,
    s.synonym as other,
    if(s.rank <= 2, 'synonym', 'related') as relation
from words as w
inner join synonyms as s on w.lemma = s.lemma and w.pos = s.pos
where s.language = 'en' and s.rank <= 3
union
select
    p.lemma,
    p.target_lemma as other,
    'related' as relation
from _store.pointers as p
semi join words as w on p.lemma = w.lemma
where p.relation in ('derivation', 'pertains_to')
union
select
    p.target_lemma as lemma,
    p.lemma as other,
    'related' as relation
from _store.pointers as p
semi join words as w on p.target_lemma = w.lemma
where p.relation = 'pertains_to'
union
select
    a.lemma,
    a.antonym as other,
    'opposite' as relation
from _store.antonyms as a
semi join words as w on a.lemma = w.lemma and a.pos = w.pos
where a.is_direct
union
select
    k.lemma,
    s.lemma as other,
    k.relation
from kin as k
inner join _store.senses as s on k.synset_id = s.synset_id
where s.rank <= 2
order by lemma asc, other asc, relation desc
