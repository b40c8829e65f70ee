-- One row is a hypothesis's number or unit with the text's, in a pair that is being scored, where
-- the two are one amount in different units, as nearly as a conversion is rounded.
with amounts as (
    select
        n.pair_key,
        n.in_hypothesis,
        n.node,
        e.head as unit_node,
        n.bound,
        u.dimension,
        u.size,
        n.value * u.size as amount
    from temp.pair_nodes as n
    inner join _store.edges as e on n.parse_id = e.parse_id and n.node = e.dependent
    inner join _store.words as unit on e.parse_id = unit.parse_id and e.head = unit.token
    inner join _store.units as u on unit.lemma = u.lemma
    where n.value is not null
)

select
    h.pair_key,
    unnest([h.node, h.unit_node]) as node,
    unnest([t.node, t.unit_node]) as text_node
from amounts as h
inner join amounts as t on h.pair_key = t.pair_key and h.dimension = t.dimension
where
    h.in_hypothesis and not t.in_hypothesis and h.size != t.size
    and _store.satisfies(t.amount, t.bound, h.amount, h.bound, 0.02)
