-- One row is the same decision on every pair: entailment if the variable is_entailed is true.
select
    pair_key,
    if(getvariable('is_entailed'), 'entailment', 'not_entailment') as label,
    if(getvariable('is_entailed'), 1, 0) as score,
    1 as confidence,
    'constant' as basis
from _store.batch_pairs
order by pair_key
