-- One row is a text with a hypothesis.
--
-- position: The pair's place in its source, from 1.
-- task: Its application, such as QA; null if the source has none.
-- text: The text.
-- hypothesis: The hypothesis.
-- gold: entailment, neutral, contradiction or not_entailment; null if the pair is unlabelled.
-- meta: The source's other fields as a JSON object, read as meta ->> 'name'.
-- original_gold: The label in the source. It differs from gold where you corrected that.
select
    d.name as dataset,
    p.pair_id,
    p.position,
    p.task,
    t.text,
    h.text as hypothesis,
    p.gold,
    p.meta,
    p.original_gold
from _store.golds as p
inner join _store.datasets as d on p.dataset_id = d.dataset_id
inner join _store.texts as t on p.text_id = t.text_id
inner join _store.texts as h on p.hypothesis_id = h.text_id
