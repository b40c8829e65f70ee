-- One row is an id that a slice listed when $dataset was removed, with the id that those sentences
-- have in the dataset of that name now: the same, if it can be.
-- Parameters: $dataset.
select
    s.pair_id as old_id,
    arg_min(p.pair_id, (p.pair_id != s.pair_id, p.position)) as new_id
from _store.slice_ids as s
inner join pairs as p
    on s.dataset = p.dataset and s.sentences = _store.sentences_hash(p.text, p.hypothesis)
where p.dataset = $dataset
group by s.pair_id
