-- One row is a modifier that needs no support, since it stands under the text's own "no" or
-- "every": "no dog" gives "no young dog".
select
    a.pair_key,
    e.dependent as node,
    a.text_node
from temp.aligned_supports as a
inner join _store.edges as e on a.h.parse_id = e.parse_id and a.h.node = e.head
inner join _store.words as modifier
    on e.parse_id = modifier.parse_id and e.dependent = modifier.token
inner join _store.words as own on a.h.parse_id = own.parse_id and a.h.node = own.head
semi join temp.pair_words as w
    on
        a.pair_key = w.pair_key and w.side = 'text' and a.text_node = w.head
        and own.lemma = w.lemma
semi join temp.batch_lists as l on own.lemma = l.lemma and l.list = 'downward'
where
    a.support = 1 and a.h.pos = 'n' and e.label = 'mod' and modifier.dep != 'nummod'
    and own.dep in ('det', 'amod') and own.token < e.dependent
union all
-- Likewise under a verb that both sides negate: "did not buy a car" to "... a red car".
select
    verb.pair_key,
    e.dependent as node,
    verb.text_node
from temp.aligned_supports as verb
inner join _store.edges as own on verb.h.parse_id = own.parse_id and verb.h.node = own.head
inner join _store.edges as e on own.parse_id = e.parse_id and own.dependent = e.head
where
    verb.support = 1 and verb.is_negated_too and own.label != 'subj' and e.label = 'mod'
