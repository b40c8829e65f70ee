-- One row is a hypothesis node with its support. h and t are the two nodes whole.
select
    s.pair_key,
    s.how,
    s.support,
    s.mass,
    h,  -- noqa: RF02
    t  -- noqa: RF02
from temp.supports as s
inner join temp.batch_pairs as p on s.pair_key = p.pair_key
inner join _store.nodes as h on p.hypothesis_parse = h.parse_id and s.node = h.node
left join _store.nodes as t on p.text_parse = t.parse_id and s.text_node = t.node
