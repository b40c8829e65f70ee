-- One row is a WordNet sense of a word or node in the batch of pairs.
select
    s.lemma,
    s.pos,
    s.rank,
    s.synset_id
from _store.senses as s
where
    s.lemma in (
        select w.lemma from temp.pair_words as w
        union all
        select n.lemma from temp.pair_nodes as n
    )
