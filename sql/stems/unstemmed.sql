-- One row is a lemma of the batch that has no stem yet.
select distinct w.lemma
from _store.batch_words as w
anti join _store.stems as s on w.lemma = s.lemma
order by w.lemma
