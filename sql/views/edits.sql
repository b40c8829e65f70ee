-- One row is a step from a text to its hypothesis, in a proof or a broken one that decides a pair.
--
-- position: Its place among the pair's edits, from 1.
-- edit: replace, delete, insert or negate.
-- text_words: The words that go.
-- hypothesis_words: The words that come.
-- relation: What the result is to the original, such as broader, narrower, opposite or sister.
-- polarity: The mark at its place: up, down or flat.
-- is_safe: Whether the mark allows it; null if that is not known.
-- reason: The edit in plain words.
select
    r.system,
    r.dataset,
    r.pair_id,
    e.position,
    e.edit,
    e.text_words,
    e.hypothesis_words,
    e.relation,
    e.polarity,
    e.is_safe,
    e.reason
from _store.edits as e
inner join _store.run_pairs as r on e.run_id = r.run_id and e.pair_key = r.pair_key
