-- One row is a link from a node, with the lemmas of its two words. Unlike an edge, it may lie
-- within the node or end at a word that is in none, such as "not".
select
    l.parse_id,
    l.label,
    h.node as head,
    coalesce(d.node, l.dependent) as dependent,
    governor.lemma as head_lemma,
    w.lemma,
    w.tag
from temp.batch_links as l
inner join temp.batch_members as h on l.parse_id = h.parse_id and l.head = h.token
left join temp.batch_members as d on l.parse_id = d.parse_id and l.dependent = d.token
inner join temp.batch_words as governor
    on l.parse_id = governor.parse_id and l.head = governor.token
inner join temp.batch_words as w on l.parse_id = w.parse_id and l.dependent = w.token
