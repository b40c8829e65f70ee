-- One row is the class probabilities behind one of the decisions in decisions.sql.
select
    pair_id,
    p_entailment,
    p_neutral,
    p_contradiction,
    truncated
from predictions
where
    system = getvariable('system') and dataset = getvariable('dataset')
    and pair_id = coalesce(getvariable('pair_id'), pair_id) and p_entailment is not null
order by pair_id
