-- One row is a modifier, a number or a possessor: "red car" gives (mod, car, red).
select
    parse_id,
    case dep when 'nummod' then 'num' when 'poss' then 'poss' else 'mod' end as label,
    head,
    token as dependent,
    'modifier' as rule
from temp.batch_words
where dep in (
    'amod', 'compound', 'nmod', 'advmod', 'npadvmod', 'quantmod', 'nummod', 'poss', 'dep', 'meta',
    'intj'
) and not (dep = 'advmod' and lemma in (
    select l.lemma from temp.batch_lists as l
    where l.list = 'negator'
))
