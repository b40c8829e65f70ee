-- A noun of the hypothesis gives way to its class, where that says less.
-- One row is a candidate. An adjective may not fit the class: a small elephant is no small animal.
select
    w.pair_key,
    [_store.splice(w.side, w.start_offset, w.end_offset, c.class, w.tag)] as splices
from temp.plain_nouns as w
semi join temp.existentials as e on w.pair_key = e.pair_key and w.token = e.token
inner join temp.classed_nouns as c on w.lemma = c.lemma
inner join temp.parent_words as head
    on w.pair_key = head.pair_key and w.side = head.side and w.head = head.token
where
    c.is_clear and 'amod' not in w.dependents and not ends_with(c.class, w.lemma)
    -- Who has a father does not have a person.
    and not (c.class = 'person' and head.lemma in ('have', 'need', 'want', 'lose', 'get'))
