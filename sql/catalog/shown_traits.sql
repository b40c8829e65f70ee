-- One row is what the decisions of a run show of its system.
-- Parameters: $run_id.
select
    if(
        bool_or(label in ('neutral', 'contradiction') or p_neutral is not null), 3, 2
    ) as classes,
    coalesce(bool_or(confidence is not null or score not in (0, 1)), false) as has_scores
from _store.predictions
where run_id = $run_id
