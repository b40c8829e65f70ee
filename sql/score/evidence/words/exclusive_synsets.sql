-- One row is an adjective's synset whose kinds exclude each other, as colours and ordinals do.
select s.synset_id
from _store.senses as s
semi join temp.batch_lists as l on s.lemma = l.lemma and l.list = 'exclusive'
where s.pos = 'a'
