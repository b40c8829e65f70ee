-- One row is a later conjunct with the conjunction just before it.
select
    later.pair_key,
    later.side,
    later.token,
    later.head,
    later.pos,
    coalesce(arg_max(w.lemma, w.token) filter (w.token < later.token), min(w.lemma)) as joiner
from temp.pair_words as later
inner join temp.pair_words as w
    on later.pair_key = w.pair_key and later.side = w.side and later.head = w.head
where later.dep = 'conj' and w.dep = 'cc'
group by all
