-- One row is a node that needs no support, since it is an alternative to a supported one: "ate"
-- gives "ate or drank".
select
    a.pair_key,
    if(e.head = a.h.node, e.dependent, e.head) as node,
    a.text_node
from temp.aligned_supports as a
inner join _store.edges as e on a.h.parse_id = e.parse_id and a.h.node in (e.head, e.dependent)
where
    a.support = 1 and e.label = 'or'
    and a.pair_key not in (
        select n.pair_key from temp.aligned_supports as n
        where n.h.negator is not null
    )
