-- One row is a WordNet pointer from a sense of a word or node in the batch of pairs.
select
    p.synset_id,
    p.relation,
    p.target_id,
    p.lemma,
    p.target_lemma
from _store.pointers as p
semi join temp.pair_senses as s on p.synset_id = s.synset_id
