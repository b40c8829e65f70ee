-- One row is a word and a WordNet synonym. Each such pair stands in both directions.
--
-- lemma: A word in lower case; underscores join the words of a phrase.
-- synonym: Another word that shares a synset with it.
-- pos: Their part of speech: n, v, a or r.
-- rank: The least n such that the n commonest senses of both words share a synset.
select
    lemma,
    synonym,
    pos,
    rank
from _store.synonyms
