-- One row is a word in a list that rules consult. Add your own to the table user_words.
--
-- list: The list's name, such as negator.
-- lemma: The word's lemma.
select
    list,
    lemma
from _store.listed_words
union
select
    'unit' as list,
    lemma
from _store.units
where not is_loose
union
select
    list,
    lower(lemma) as lemma
from main.user_words
