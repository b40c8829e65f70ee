-- One row is a lemma of the batch that has no stem yet.
select distinct
    w.lemma,
    coalesce(getvariable('language'), 'en') as language
from _store.batch_words as w
anti join
    _store.stems as s
    on w.lemma = s.lemma and s.language = coalesce(getvariable('language'), 'en')
order by w.lemma
