-- One row is an edit that changes a word, in one of the pairs that their edits have decided.
-- Parameters: $pair_keys.
select
    e.pair_key,
    row_number() over (partition by e.pair_key order by e.position)::integer
        as position,  -- noqa: RF04
    e.edit,
    e.text_words,
    e.hypothesis_words,
    e.relation,
    e.polarity,
    e.is_safe,
    e.reason
from temp.judged_edits as e
where not e.is_silent and e.pair_key in (select unnest($pair_keys::integer[]))
order by e.pair_key, e.position
