-- One row is a word with the lemmas, labels and word lists of the words that hang on it.
select
    parse_id,
    head as token,
    list(lemma) as lemmas,
    list(dep) as deps,
    flatten(list(lists)) as lists
from temp.described_words
group by all
