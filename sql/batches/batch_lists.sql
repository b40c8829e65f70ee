-- One row is a listed word, or there is none if the batch is not in English.
-- Parameters: $language.
select
    list,
    lemma
from word_lists
where $language = 'en'
