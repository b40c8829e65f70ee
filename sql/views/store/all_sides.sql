-- One row is a side of a pair, with its parse.
select
    dataset,
    pair_id,
    unnest(['text', 'hypothesis']) as side,
    unnest([text_parse, hypothesis_parse]) as parse_id
from _store.all_pairs
