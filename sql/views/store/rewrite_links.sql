-- One row is a rewrite whose parent still has the id and the sentences that it was made from.
select
    d.name as dataset,
    p.pair_id,
    r.parent_dataset,
    r.parent_pair_id,
    r.kind,
    r.family,
    r.parent_gold
from _store.rewrites as r
inner join _store.pairs as p on r.pair_key = p.pair_key
inner join _store.datasets as d on p.dataset_id = d.dataset_id
inner join _views.pairs as parent
    on r.parent_dataset = parent.dataset and r.parent_pair_id = parent.pair_id
where r.parent_sentences = _store.sentences_hash(parent.text, parent.hypothesis)
