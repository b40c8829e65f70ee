-- One row is an edge of the graph of one side of a pair, once a graph system has been scored.
--
-- label: The relation, as in triplets.
-- role: ARG0, ARG1, ARG2, temporal or locative; null if the edge is no role.
-- head: The head's lemma.
-- dependent: The dependent's lemma.
-- head_node: The head's number in graph_nodes.
-- dependent_node: The dependent's number.
select
    s.dataset,
    s.pair_id,
    s.side,
    e.label,
    e.role,
    h.lemma as head,
    d.lemma as dependent,
    e.head as head_node,
    e.dependent as dependent_node
from _store.all_sides as s
inner join _store.edges as e on s.parse_id = e.parse_id
inner join _store.nodes as h on e.parse_id = h.parse_id and e.head = h.node
inner join _store.nodes as d on e.parse_id = d.parse_id and e.dependent = d.node
