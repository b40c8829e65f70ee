-- One row is a part of a checked answer that was not checked: code, or text that asserts nothing.
--
-- start_offset: The characters before it in the answer as it was given.
-- end_offset: The characters up to its end.
-- words: The part itself.
-- is_code: Whether it is a block of code.
with parts as (
    select
        run_id,
        pair_key,
        unnest(  -- noqa: AL03
            passed_over::json::struct(start_offset int, end_offset int, is_code boolean)[],
            recursive := true
        )
    from _store.verifications
)

select
    p.system,
    p.dataset,
    p.answer_id,
    s.start_offset,
    s.end_offset,
    p.answer[s.start_offset + 1:s.end_offset] as words,
    s.is_code
from parts as s
inner join _store.checked_pairs as p on s.run_id = p.run_id and s.pair_key = p.pair_key
