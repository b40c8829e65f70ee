-- One row is a pair of the batch with its sentences and its gold label, from which a rewrite's
-- label follows.
select
    p.pair_key,
    p.pair_id,
    p.position,
    p.task,
    t.text,
    h.text as hypothesis,
    p.gold
from _store.golds as p
semi join temp.batch_pairs as b on p.pair_key = b.pair_key
inner join _store.texts as t on p.text_id = t.text_id
inner join _store.texts as h on p.hypothesis_id = h.text_id
