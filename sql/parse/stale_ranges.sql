-- One row is a range of parses, all by one parser, to which the rules of $layer have not been
-- applied in the version $fingerprint.
-- Parameters: $layer, $fingerprint, $most.
with stale as (
    select
        p.parse_id,
        p.parser_id,
        parsers.scheme,
        parsers.language,
        p.parse_id - row_number() over (partition by p.parser_id order by p.parse_id) as island
    from _store.parses as p
    inner join _store.parsers on p.parser_id = parsers.parser_id
    anti join _store.derived as d
        on
            p.parse_id = d.parse_id
            and d.layer = $layer and d.fingerprint = $fingerprint
)

select
    scheme,
    language,
    min(parse_id) as first_parse,
    max(parse_id) as last_parse
from stale
-- Cutting ranges to $most parses bounds the memory that the rules need.
group by scheme, language, parser_id, island, parse_id // $most
order by first_parse
