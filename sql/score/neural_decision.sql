-- One row is the decision on a pair, from a model's class probabilities: entailment above
-- $threshold, or else the likelier of the other classes.
-- Parameters: $threshold.
select
    o.pair_key,
    case
        when o.p_entailment > $threshold then 'entailment'
        when o.p_neutral is null then 'not_entailment'
        when o.p_neutral >= o.p_contradiction then 'neutral'
        else 'contradiction'
    end as label,
    o.p_entailment as score,
    if(o.p_entailment > $threshold, o.p_entailment, 1 - o.p_entailment) as confidence,
    'model' as basis,
    o.p_entailment,
    o.p_neutral,
    o.p_contradiction,
    o.truncated,
    o.rationale
from temp.batch_answers as o
order by o.pair_key
