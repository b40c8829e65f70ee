-- One row is a dataset that has a labelled pair, in a slice if one is given.
-- Parameters: optionally $slice, $original_gold.
select distinct x.dataset
from pairs as x
where
    if($original_gold, x.original_gold, x.gold) is not null
    and _store.in_slice($slice, x.dataset, x.pair_id)
