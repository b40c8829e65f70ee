-- One row is a text and hypothesis of the dataset numbered dataset_id that the model named `model`
-- has yet to see. The longest come first: batches then need little padding, and a lack of memory
-- shows at once.
select distinct
    p.text_id,
    p.hypothesis_id,
    t.text,
    h.text as hypothesis
from _store.pairs as p
inner join _store.texts as t on p.text_id = t.text_id
inner join _store.texts as h on p.hypothesis_id = h.text_id
anti join _store.model_outputs as o
    on
        p.text_id = o.text_id and p.hypothesis_id = o.hypothesis_id
        and o.model = getvariable('model')
where p.dataset_id = getvariable('dataset_id')
order by length(t.text) + length(h.text) desc, p.text_id asc, p.hypothesis_id asc
