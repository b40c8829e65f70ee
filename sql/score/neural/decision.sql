-- One row is the decision on a pair, from the class probabilities of the model named `model`:
-- entailment above `threshold`, or else the likelier of the other classes.
select
    b.pair_key,
    case
        when o.p_entailment > coalesce(getvariable('threshold'), 0.5) then 'entailment'
        when o.p_neutral is null then 'not_entailment'
        when o.p_neutral >= o.p_contradiction then 'neutral'
        else 'contradiction'
    end as label,
    o.p_entailment as score,
    if(label = 'entailment', o.p_entailment, 1 - o.p_entailment) as confidence,
    'model' as basis,
    o.p_entailment,
    o.p_neutral,
    o.p_contradiction,
    o.truncated
from _store.batch_pairs as b
inner join _store.pairs as p on b.pair_key = p.pair_key
inner join _store.model_outputs as o on p.text_id = o.text_id and p.hypothesis_id = o.hypothesis_id
where o.model = getvariable('model')
order by b.pair_key
