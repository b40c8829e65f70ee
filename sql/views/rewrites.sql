-- One row is a pair that `probe` made from another.
--
-- parent_dataset: The dataset of the pair that it was made from.
-- parent_pair_id: That pair's id.
-- kind: The kind of rewrite, such as passive.
-- family: What the kind does: label-stays, entailment-stays or entailment-goes.
select
    dataset,
    pair_id,
    parent_dataset,
    parent_pair_id,
    kind,
    family
from _store.rewrite_links
