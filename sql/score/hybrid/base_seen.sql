-- One row is a pair of the batch that the model under a hybrid was trained on.
select s.pair_key
from _store.seen as s
semi join temp.base_verdicts as v on s.run_id = v.run_id and s.pair_key = v.pair_key
