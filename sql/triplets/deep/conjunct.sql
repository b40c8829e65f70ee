-- One row is a link that a later conjunct shares with the one before it: "Ann and Bob left" gives
-- (subj, leave, bob).
select
    l.parse_id,
    l.label,
    l.head,
    w.token as dependent,
    'shared-conjunct' as rule
from temp.batch_links as l
inner join temp.batch_words as w on l.parse_id = w.parse_id and l.dependent = w.head
where
    w.dep = 'conj' and l.rule != 'coordination' and (w.pos is distinct from 'v' or w.head > l.head)
