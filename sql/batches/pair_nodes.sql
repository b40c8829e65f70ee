-- One row is a node on one side of a pair that is being scored.
-- noqa: disable=AM04
with sides as (
    select
        pair_key,
        unnest([false, true]) as in_hypothesis,
        unnest([text_parse, hypothesis_parse]) as parse_id
    from temp.batch_pairs
)

select
    sides.pair_key,
    sides.in_hypothesis,
    n.*
from sides
inner join _store.nodes as n on sides.parse_id = n.parse_id
