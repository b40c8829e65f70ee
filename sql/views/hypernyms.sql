-- One row is a sense of a word and a word that it is a kind or an instance of, at any distance.
--
-- lemma: The narrower word.
-- hypernym: The broader word.
-- pos: Their part of speech: n or v.
-- distance: The steps between them; 1 for a direct hypernym.
-- rank: Which sense of the narrower word is meant; 1 for its commonest.
-- hypernym_rank: Which sense of the broader word is meant.
select
    narrow.lemma,
    broad.lemma as hypernym,
    narrow.pos,
    a.distance,
    narrow.rank,
    broad.rank as hypernym_rank
from _store.senses as narrow
inner join _store.ancestors as a on narrow.synset_id = a.synset_id
inner join _store.senses as broad on a.ancestor_id = broad.synset_id
where a.distance > 0
