-- One row is a stretch of a checked answer that its sources do not support.
--
-- start_offset: The characters before it in the answer as it was given.
-- end_offset: The characters up to its end.
-- reason: Why, in plain words.
-- words: The stretch itself.
-- kind: name, number, roles, negation, opposite, citation, detail, or claim for the whole of it.
select
    p.system,
    p.dataset,
    p.answer_id,
    s.start_offset,
    s.end_offset,
    s.reason,
    p.answer[s.start_offset + 1:s.end_offset] as words,
    s.kind
from _store.unsupported_spans as s
inner join _store.checked_pairs as p on s.run_id = p.run_id and s.pair_key = p.pair_key
