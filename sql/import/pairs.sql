-- One row is a pair of a dataset, with all by which another system's rows may name it. Its gold
-- label is the source's, and its sentences and other fields are null unless they are asked for.
-- Parameters: $dataset_id, $with_sentences, $with_meta.
select
    p.pair_key as key,
    p.pair_id as id,
    p.position,
    p.gold,
    if($with_sentences, t.text, null) as text,
    if($with_sentences, h.text, null) as hypothesis,
    if($with_meta, p.meta, null) as meta
from _store.pairs as p
inner join _store.texts as t on p.text_id = t.text_id
inner join _store.texts as h on p.hypothesis_id = h.text_id
where p.dataset_id = $dataset_id
order by p.position
