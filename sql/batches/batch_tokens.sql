-- One row is a token in the batch of parses.
-- Parameters: $first_parse, $last_parse.
select *  -- noqa: AM04
from _store.tokens
where parse_id between $first_parse and $last_parse
