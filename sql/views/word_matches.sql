-- One row is a content word of a hypothesis under bow or tfidf.
--
-- position: Its token number.
-- word: Its lemma.
-- text_word: The text's word with the same stem; null if there is none.
-- weight: What it adds to the score if it is found.
select
    r.system,
    r.dataset,
    r.pair_id,
    m.position,
    m.word,
    m.text_word,
    m.weight
from _store.word_matches as m
inner join _store.run_pairs as r on m.run_id = r.run_id and m.pair_key = r.pair_key
