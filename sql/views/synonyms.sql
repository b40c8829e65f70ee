-- One row is a word and a synonym, from WordNet or the table user_synonyms. Each such pair stands
-- in both directions.
--
-- lemma: A word in lower case; underscores join the words of a phrase.
-- synonym: Another word that shares a synset with it.
-- pos: Their part of speech: n, v, a or r.
-- rank: The least n such that the n commonest senses of both words share a synset; 1 for your own.
-- language: Their language's code: en for all of WordNet.
with own as (
    select
        unnest([lower(u.lemma), lower(u.synonym)]) as lemma,
        unnest([lower(u.synonym), lower(u.lemma)]) as synonym,
        parts.pos,
        coalesce(u.language, 'en') as language
    from main.user_synonyms as u
    inner join (values ('n'), ('v'), ('a'), ('r')) as parts (pos)
        on coalesce(u.pos, parts.pos) = parts.pos
    where lower(u.lemma) != lower(u.synonym)
)

select
    lemma,
    synonym,
    pos,
    rank,
    'en' as language
from _store.synonyms
union all
select distinct
    lemma,
    synonym,
    pos,
    1 as rank,
    language
from own
