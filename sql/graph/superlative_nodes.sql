-- One row is a node with its superlative: "the tallest building", or "the most expensive building"
-- a step further down.
select
    l.parse_id,
    l.head as node,
    min(l.dependent) as superlative
from temp.node_links as l
left join temp.node_links as degree
    on l.parse_id = degree.parse_id and l.dependent = degree.head and degree.tag = 'RBS'
where
    l.label = 'mod' and l.lemma not in ('most', 'least')
    and (l.tag = 'JJS' or degree.tag is not null) and l.head != l.dependent
group by all
