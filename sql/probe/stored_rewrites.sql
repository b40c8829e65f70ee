-- One row is a stored rewrite of a dataset.
-- Parameters: $dataset_id.
select
    p.pair_id,
    t.text,
    h.text as hypothesis,
    p.gold,
    p.task,
    r.kind,
    r.seed,
    r.parent_sentences
from _store.pairs as p
inner join _store.rewrites as r on p.pair_key = r.pair_key
inner join _store.texts as t on p.text_id = t.text_id
inner join _store.texts as h on p.hypothesis_id = h.text_id
where p.dataset_id = $dataset_id
order by p.position
