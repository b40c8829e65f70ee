-- One row is a distinct lemma of the batch.
select distinct lemma
from temp.batch_words
order by lemma
