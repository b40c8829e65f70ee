-- One row is an edge in the text of a pair that is being scored.
select
    p.pair_key,
    e.head,
    e.dependent,
    e.label,
    e.role,
    h.pos as head_pos,
    d.phrase as dependent_phrase,
    d.pos as dependent_pos
from temp.batch_pairs as p
inner join _store.edges as e on p.text_parse = e.parse_id
inner join _store.nodes as h on e.parse_id = h.parse_id and e.head = h.node
inner join _store.nodes as d on e.parse_id = d.parse_id and e.dependent = d.node
