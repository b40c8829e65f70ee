-- The members of the parses from first_parse to last_parse, or else of all.
select *  -- noqa: AM04
from _store.members
where
    parse_id >= coalesce(getvariable('first_parse'), 0)
    and parse_id <= coalesce(getvariable('last_parse'), 2147483647)
