-- One row is the same decision on every pair: entailment if $is_entailed.
-- Parameters: $is_entailed.
select
    pair_key,
    if($is_entailed, 'entailment', 'not_entailment') as label,
    if($is_entailed, 1, 0) as score,
    1 as confidence,
    'constant' as basis
from temp.batch_pairs
order by pair_key
