-- One row is a pair of a dataset, with all that a file of it holds. An answer has its documents in
-- the place of a text.
-- Parameters: $dataset; optionally $slice.
with voted as (
    select distinct pair_id from gold_votes
    where dataset = $dataset
)

select
    p.pair_id as id,
    if(a.answer_id is null, p.text, null) as text,
    p.hypothesis,
    p.gold,
    p.task,
    p.meta,
    a.question,
    a.documents,
    a.gold_spans as spans,
    (p.gold is distinct from p.original_gold) as is_corrected,
    v.pair_id is not null as has_votes
from pairs as p
left join answers as a on p.dataset = a.dataset and p.pair_id = a.answer_id
left join voted as v on p.pair_id = v.pair_id
where p.dataset = $dataset and _store.in_slice($slice, p.dataset, p.pair_id)
order by p.position
