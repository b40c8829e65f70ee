-- One row is a listed word, unless the variable `language` says that the batch is not English.
select
    list,
    lemma
from main.word_lists
where coalesce(getvariable('language'), 'en') = 'en'
