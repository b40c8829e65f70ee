-- One row is a token of the parses $parse_ids.
-- Parameters: $parse_ids.
-- noqa: disable=AM04
select *
from _store.tokens
where parse_id in (select unnest($parse_ids::int[]))
order by parse_id, token
