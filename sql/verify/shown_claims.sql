-- One row is a claim of a set of answers, in order, with its passage's matching words.
-- Parameters: $systems, $dataset.
select
    c.*,  -- noqa: AM04
    s.match_starts,
    s.match_ends
from claims as c
inner join _store.claims as s
    on
        c.system = s.system and c.dataset = s.dataset and c.answer_id = s.answer_id
        and c.start_offset = s.start_offset
where list_contains($systems, c.system) and c.dataset = $dataset
order by list_position($systems, c.system), c.answer_id, c.start_offset
