-- One row is an aligned hypothesis node of the run numbered run_id (or else of any), in a pair that
-- is being scored. h and t are the two nodes whole; t's fields are null if there is none.
select
    a.run_id,
    a.pair_key,
    a.relation,
    a.cost,
    h,  -- noqa: RF02
    t  -- noqa: RF02
from _store.alignments as a
inner join _store.batch_pairs as p on a.pair_key = p.pair_key
inner join _store.nodes as h on p.hypothesis_parse = h.parse_id and a.node = h.node
left join _store.nodes as t on p.text_parse = t.parse_id and a.text_node = t.node
where a.run_id = coalesce(getvariable('run_id'), a.run_id)
