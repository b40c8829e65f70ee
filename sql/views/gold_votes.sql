-- One row is a label's share of a pair's votes, where the source gives votes. Such a pair has a row
-- for each label that the dataset's votes name.
--
-- label: entailment, neutral, contradiction or not_entailment.
-- share: From 0 to 1. A pair's shares add up to 1.
select
    d.name as dataset,
    v.pair_id,
    v.label,
    v.share
from _store.votes as v
inner join _store.datasets as d on v.dataset_id = d.dataset_id
