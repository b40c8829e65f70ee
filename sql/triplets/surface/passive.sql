-- One row is an argument of a passive verb, as the active voice has it: "Overture was bought by
-- Yahoo" gives (obj, buy, overture) and (subj, buy, yahoo).
select
    w.parse_id,
    if(w.dep = 'pobj', 'subj', 'obj') as label,
    if(w.dep = 'pobj', parent.head, w.head) as head,
    w.token as dependent,
    'passive' as rule
from temp.batch_words as w
inner join temp.batch_words as parent on w.parse_id = parent.parse_id and w.head = parent.token
where w.dep in ('nsubjpass', 'csubjpass') or (w.dep = 'pobj' and parent.dep = 'agent')
