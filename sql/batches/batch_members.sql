-- One row is a member of a node in the batch of parses.
-- Parameters: $first_parse, $last_parse.
select *  -- noqa: AM04
from _store.members
where parse_id between $first_parse and $last_parse
