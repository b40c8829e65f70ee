-- One row is a pair with its gold label: the user's correction, or else the source's.
select
    p.pair_key,
    p.dataset_id,
    p.position,
    p.pair_id,
    p.task,
    p.text_id,
    p.hypothesis_id,
    coalesce(a.gold, p.gold) as gold,
    p.gold as original_gold,
    p.meta
from _store.pairs as p
left join _store.annotations as a on p.pair_key = a.pair_key
