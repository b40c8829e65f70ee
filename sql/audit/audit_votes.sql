-- One row is a pair on whose label strong systems vote.
-- Parameters: $dataset.
select
    pair_id,
    position,
    systems,
    voters,
    mean_confidence,
    suggested,
    chance,
    is_doubted
from _store.label_votes($dataset, null, null)
