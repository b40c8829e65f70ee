-- One row is a hypothesis node that its alignment does not fully support, with any text node.
select
    a.pair_key,
    a.h.node,
    a.h.class,
    a.h.lemma,
    a.h.stem,
    a.h.value,
    a.h.bound,
    t.node as text_node,
    t.lemma as text_lemma,
    t.pos as text_pos,
    t.stem as text_stem,
    t.value as text_value,
    t.bound as text_bound
from temp.aligned_supports as a
inner join temp.pair_nodes as t on a.pair_key = t.pair_key
where a.support < 1 and not t.in_hypothesis
