-- One row is a negator with the word that it negates: "did not win" gives (neg, win, not).
-- The parser takes "no" for a determiner or adverb, and the "not" of "not only" for a negation.
select
    w.parse_id,
    'neg' as label,
    w.head,
    w.token as dependent,
    'negation' as rule
from temp.batch_words as w
left join temp.batch_words as later on w.parse_id = later.parse_id and w.token + 1 = later.token
where
    (w.dep = 'det' or later.lemma is distinct from 'only')
    and (w.dep = 'neg' or (w.dep in ('det', 'advmod') and w.lemma in (
        select l.lemma from temp.batch_lists as l
        where l.list = 'negator'
    )))
