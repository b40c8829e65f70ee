-- One row is a check that rejected a pair, with the words that fired it.
--
-- name: The check, such as negation, factive, superlative, antonym or numeric.
-- hypothesis_words: The words in the hypothesis.
-- text_words: The words in the text.
select
    r.system,
    r.dataset,
    r.pair_id,
    c.name,
    c.hypothesis_words,
    c.text_words
from _store.checks as c
inner join _store.run_pairs as r on c.run_id = r.run_id and c.pair_key = r.pair_key
