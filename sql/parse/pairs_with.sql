-- One row is a pair that has one of these parses on either side.
-- Parameters: $parse_ids.
with parses as (
    select unnest($parse_ids::int[]) as parse_id
)

select pair_key
from _store.all_pairs
where text_parse in (from parses) or hypothesis_parse in (from parses)
