-- One row is a hypothesis node and a text node with the cosines of their heads: in the LSA space,
-- and by the parser's own vectors if it has any.
-- Parameters: $lsa_space.
with vectors as (
    select
        n.pair_key,
        n.in_hypothesis,
        n.node,
        v.space = $lsa_space as is_lsa,
        v.vector
    from temp.pair_nodes as n
    inner join _store.parses as p on n.parse_id = p.parse_id
    inner join _store.parsers on p.parser_id = parsers.parser_id
    inner join _store.vectors as v
        on n.head_lemma = v.lemma and v.space in ($lsa_space, parsers.signature)
    where n.class in ('noun', 'verb', 'adjective', 'adverb')
)

select
    hv.pair_key,
    hv.node,
    tv.node as text_node,
    -- The vectors have unit length. Rounding hides the last bits, which differ by machine.
    round(max(list_dot_product(hv.vector, tv.vector)) filter (hv.is_lsa), 3) as lsa,
    round(max(list_dot_product(hv.vector, tv.vector)) filter (not hv.is_lsa), 3) as embedding
from vectors as hv
inner join vectors as tv on hv.pair_key = tv.pair_key and hv.is_lsa = tv.is_lsa
where hv.in_hypothesis and not tv.in_hypothesis
group by all
