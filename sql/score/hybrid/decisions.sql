-- One row is the model's decision on a pair, or the opposite one if it is overruled. That has a
-- probability of 0.9, or the end of the model's own scale. Between neutral and contradiction, the
-- model still decides.
with ruled as (
    select
        v.*,
        r.pair_key is not null as is_overruled,
        v.label != 'entailment' as is_raised,
        if(is_overruled, if(is_raised, 0.9, 0.1)::double, null) as chance,
        coalesce(v.p_neutral / nullif(v.p_neutral + v.p_contradiction, 0), 1) as neutral_share
    from temp.base_verdicts as v
    left join temp.reversals as r on v.pair_key = r.pair_key
)

select
    pair_key,
    case
        when not is_overruled then label
        when is_raised then 'entailment'
        when classes = 2 then 'not_entailment'
        else if(neutral_share >= 0.5, 'neutral', 'contradiction')
    end as label,
    case
        when not is_overruled or score is null then score
        when not has_scores then is_raised::double
        when lowest >= 0 and highest <= 1 then chance
        else if(is_raised, highest, lowest)
    end as score,
    case
        when not is_overruled or confidence is null then confidence
        when is_raised then 0.9
        else 0.9 * greatest(neutral_share, 1 - neutral_share)
    end as confidence,
    if(is_overruled, 'structure', basis) as basis,
    if(p_entailment is null, null, coalesce(chance, p_entailment)) as p_entailment,
    if(p_neutral is null, null, coalesce((1 - chance) * neutral_share, p_neutral)) as p_neutral,
    if(
        p_contradiction is null, null,
        coalesce((1 - chance) * (1 - neutral_share), p_contradiction)
    ) as p_contradiction,
    truncated,
    if(is_overruled, null, rationale) as rationale
from ruled
order by pair_key
