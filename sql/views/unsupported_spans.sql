-- One row is a stretch of a checked answer that its sources do not support.
--
-- start_offset: The characters before it in the answer as it was given.
-- end_offset: The characters up to its end.
-- reason: Why, in plain words.
-- words: The stretch itself.
-- kind: name, number, roles, negation, opposite, detail, or claim where no part is singled out.
select
    s.system,
    s.dataset,
    s.answer_id,
    s.start_offset,
    s.end_offset,
    s.reason,
    substring(a.answer, s.start_offset + 1, s.end_offset - s.start_offset) as words,
    s.kind
from _store.unsupported_spans as s
inner join _store.given_answers as a on s.dataset = a.dataset and s.answer_id = a.answer_id
