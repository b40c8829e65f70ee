-- One row is a token of the parses numbered parse_ids.
-- noqa: disable=AM04
select *
from _store.tokens
where parse_id in (select unnest(getvariable('parse_ids')::int[]))
order by parse_id, token
