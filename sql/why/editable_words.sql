-- One row is a token of a pair to edit. A word that `is_minor` only holds others together.
with negators as (
    select lemma from temp.batch_lists
    where list = 'negator'
)

select
    t.*,  -- noqa: AM04
    regexp_matches(t.form, '[\pL\pN]') as is_word,
    t.pos in ('DET', 'AUX', 'ADP', 'CCONJ', 'SCONJ', 'PART')
    and t.lemma not in (select negators.lemma from negators) as is_minor
from temp.pair_phrases as t
