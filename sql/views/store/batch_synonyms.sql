-- One row is a synonym in the language named by the variable `language`, or else in English.
select
    lemma,
    synonym,
    pos,
    rank
from main.synonyms
where language = coalesce(getvariable('language'), 'en')
