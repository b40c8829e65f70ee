-- One row is an opposite verb whose subject is the text's other party: "sold it to Ann" gives "Ann
-- bought it".
select
    verb.pair_key,
    verb.h.node,
    verb.text_node
from temp.aligned_supports as verb
inner join _store.edges as own
    on verb.h.parse_id = own.parse_id and verb.h.node = own.head and own.label = 'subj'
inner join temp.aligned_supports as party
    on verb.pair_key = party.pair_key and own.dependent = party.h.node
semi join temp.pair_text_edges as e
    on
        verb.pair_key = e.pair_key and verb.text_node = e.head
        and party.text_node = e.dependent and e.label in ('to', 'from')
where verb.relation = 'antonym' and verb.h.pos = 'v' and _store.is_supported(party.support)
