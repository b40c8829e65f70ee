-- One row is an answer that a run has not decided. It has no gold label, so no judge can see one.
-- Parameters: $dataset, $run_id.
select
    p.pair_key,
    a.answer_id,
    a.answer,
    a.question,
    a.documents
from answers as a
inner join _store.datasets as d on a.dataset = d.name
inner join _store.pairs as p on d.dataset_id = p.dataset_id and a.answer_id = p.pair_id
anti join _store.predictions as x on p.pair_key = x.pair_key and x.run_id = $run_id
where a.dataset = $dataset
order by p.pair_key
