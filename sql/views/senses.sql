-- One row is a WordNet sense of a word.
--
-- lemma: The word in lower case; underscores join the words of a phrase.
-- pos: Its part of speech: n, v, a or r.
-- rank: 1 for the word's commonest sense in that part of speech.
-- synset: The synset's name, such as dog.n.01.
-- category: Its lexicographer file, such as noun.animal.
-- gloss: Its definition.
-- examples: Its example sentences, one to a line.
-- information: Its information content in the British National Corpus; nouns and verbs only.
select
    s.lemma,
    s.pos,
    s.rank,
    y.name as synset,
    y.category,
    y.gloss,
    y.examples,
    y.information
from _store.senses as s
inner join _store.synsets as y on s.synset_id = y.synset_id
