-- One row is a hypothesis node with its support in the run numbered run_id (or else in any), in a
-- pair that is being scored. h and t are the two nodes whole.
select
    s.pair_key,
    s.how,
    s.support,
    s.mass,
    h,  -- noqa: RF02
    t  -- noqa: RF02
from _store.supports as s
inner join _store.batch_pairs as p on s.pair_key = p.pair_key
inner join _store.nodes as h on p.hypothesis_parse = h.parse_id and s.node = h.node
left join _store.nodes as t on p.text_parse = t.parse_id and s.text_node = t.node
where s.run_id = coalesce(getvariable('run_id'), s.run_id)
