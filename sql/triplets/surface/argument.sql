-- One row is a subject or object in the active voice. A bypassed copula's subject is among them:
-- "Besancon is the capital" gives (subj, capital, besancon).
select
    w.parse_id,
    if(w.dep = 'dobj', 'obj', 'subj') as label,
    w.head,
    w.token as dependent,
    if(w.dep != 'dobj' and cop.token is not null, 'copula', 'argument') as rule
from temp.batch_words as w
left join temp.batch_words as cop
    on w.parse_id = cop.parse_id and w.head = cop.head and cop.dep = 'cop'
where w.dep in ('nsubj', 'csubj', 'dobj')
