-- One row is the decision of the system $over on a pair of the batch, with the scale of its run.
-- Log odds become probabilities.
-- Parameters: $over, $first_pair, $last_pair.
with scaled as (
    select
        x.* exclude (score),
        (r.traits ->> 'classes')::int as classes,
        (r.traits ->> 'has_scores')::boolean as has_scores,
        if((r.traits ->> 'is_log_odds')::boolean, 1 / (1 + exp(-x.score)), x.score) as score
    from _store.runs as r
    inner join _store.predictions as x on r.run_id = x.run_id
    semi join _store.pairs as p on r.dataset_id = p.dataset_id and p.pair_key = $first_pair
    where r.system = $over
)

select
    *,  -- noqa: AM04
    min(score) over () as lowest,
    max(score) over () as highest
from scaled
qualify pair_key between $first_pair and $last_pair
