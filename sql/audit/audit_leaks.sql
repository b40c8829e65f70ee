-- One row is a pair that shares a sentence with one of the datasets $against.
-- Parameters: $dataset, $against.
select
    pair_id,
    position,
    other,
    other_pair_id,
    same_pair
from _store.leaks($dataset, $against)
qualify row_number() over (partition by pair_id order by same_pair desc, other asc) = 1
