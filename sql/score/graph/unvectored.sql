-- One row is a lemma of the batch that has not been looked up in the vector space $space.
-- Parameters: $space.
select distinct n.head_lemma as lemma
from temp.pair_nodes as n
anti join _store.vectors as v on n.head_lemma = v.lemma and v.space = $space
where n.class in ('noun', 'verb', 'adjective', 'adverb')
order by lemma
