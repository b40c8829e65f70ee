-- One row is an aligned hypothesis node. h and t are the two nodes whole; t's fields are null if
-- there is none.
select
    a.pair_key,
    a.relation,
    a.cost,
    h,  -- noqa: RF02
    t  -- noqa: RF02
from temp.mapped_nodes as a
inner join temp.batch_pairs as p on a.pair_key = p.pair_key
inner join _store.nodes as h on p.hypothesis_parse = h.parse_id and a.node = h.node
left join _store.nodes as t on p.text_parse = t.parse_id and a.text_node = t.node
