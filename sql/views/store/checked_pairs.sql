-- One row is an answer in a run, under the names that users know them by.
select
    p.run_id,
    p.pair_key,
    p.system,
    p.dataset,
    p.pair_id as answer_id,
    h.text as answer
from _store.run_pairs as p
inner join _store.pairs as own on p.pair_key = own.pair_key
inner join _store.texts as h on own.hypothesis_id = h.text_id
