-- One row is a hypothesis node under a graph system, with the text node that it is mapped to.
--
-- hypothesis_node: The hypothesis node's words.
-- text_node: The text node's words; null if it is mapped to none.
-- relation: The vertex condition that holds, such as exact, synonym or hypernym; none if unmapped.
-- cost: The substitution's cost, from 0 to 1.
-- weight: Its share of the mapping's cost. A pair's weights here and in edge_matches sum to 1.
-- hypothesis_token: The hypothesis node's number in graph_nodes and tokens.
-- text_token: The text node's number.
select
    r.system,
    p.dataset,
    p.pair_id,
    h.phrase as hypothesis_node,
    t.phrase as text_node,
    a.relation,
    a.cost,
    a.weight,
    a.node as hypothesis_token,
    a.text_node as text_token
from _store.alignments as a
inner join _store.runs as r on a.run_id = r.run_id
inner join _store.all_pairs as p on a.pair_key = p.pair_key
inner join _store.nodes as h on p.hypothesis_parse = h.parse_id and a.node = h.node
left join _store.nodes as t on p.text_parse = t.parse_id and a.text_node = t.node
