-- One row is a word and a WordNet antonym. Each such pair stands in both directions.
--
-- lemma: A word.
-- antonym: Its opposite.
-- pos: Their part of speech.
-- is_direct: False where an adjective reaches its opposite through a similar one: damp, wet, dry.
-- rank: The least n such that the opposition holds among the n commonest senses of both.
select
    lemma,
    antonym,
    pos,
    is_direct,
    rank
from _store.antonyms
