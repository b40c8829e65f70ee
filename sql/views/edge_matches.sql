-- One row is a hypothesis edge under a graph system, with the path that stands for it in the text.
--
-- label: The edge's relation.
-- head: Its head's words.
-- dependent: Its dependent's words.
-- condition: exact, role, partial, ancestor, kinked, loose (an end is a mere pos match) or none.
-- text_label: The text edge's relation, where the path is one edge.
-- distance: The path's length; for a kinked one, that of its longer leg.
-- cost: The substitution's cost, from 0 to 1.
-- weight: Its share of the mapping's cost.
-- head_token: The head's number in graph_nodes and tokens.
-- dependent_token: The dependent's number.
select
    r.system,
    p.dataset,
    p.pair_id,
    m.label,
    h.phrase as head,
    d.phrase as dependent,
    m.condition,
    m.text_label,
    m.distance,
    m.cost,
    m.weight,
    m.head as head_token,
    m.dependent as dependent_token
from _store.edge_matches as m
inner join _store.runs as r on m.run_id = r.run_id
inner join _store.all_pairs as p on m.pair_key = p.pair_key
inner join _store.nodes as h on p.hypothesis_parse = h.parse_id and m.head = h.node
inner join _store.nodes as d on p.hypothesis_parse = d.parse_id and m.dependent = d.node
