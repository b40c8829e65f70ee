-- One row is a proof of the hypothesis, or the kind of edit that breaks one.
select
    pair_key,
    finding as feature,
    1 as value,
    reason as words
from temp.proofs
