-- One row is the best path between two nodes of a text: down from an ancestor, or else kinked over
-- a common ancestor, where its length is the greater of the two distances to that ancestor.
with recursive descents as (
    select
        n.parse_id,
        n.node as ancestor,
        n.node,
        0 as distance
    from _store.nodes as n
    semi join temp.batch_pairs as p on n.parse_id = p.text_parse
    union
    select
        d.parse_id,
        d.ancestor,
        e.dependent as node,
        d.distance + 1 as distance
    from descents as d
    inner join _store.edges as e on d.parse_id = e.parse_id and d.node = e.head
    where d.distance < 4
),

paths as (
    select
        a.parse_id,
        a.node as source,
        b.node as target,
        min(b.distance) filter (a.distance = 0) as down,
        min(greatest(a.distance, b.distance)) as around
    from descents as a
    inner join descents as b on a.parse_id = b.parse_id and a.ancestor = b.ancestor
    where a.node != b.node and (a.distance = 0 or greatest(a.distance, b.distance) <= 3)
    group by all
)

select
    p.pair_key,
    paths.source,
    paths.target,
    paths.down is null as is_kinked,
    coalesce(paths.down, paths.around) as distance
from temp.batch_pairs as p
inner join paths on p.text_parse = paths.parse_id
order by p.pair_key
