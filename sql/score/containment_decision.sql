-- One row is the decision on a pair, from its matches in the run numbered run_id.
-- Variables: threshold, and tie, the label of a score that equals it.
with scores as (
    select
        p.pair_key,
        -- Rounding lets a score of thirds or of partial matches equal a threshold.
        round(coalesce(avg(m.match_score), 0), 12) as score,
        if(count(m.dependent) > 0, 'triplets', 'lemmas') as basis
    from _store.batch_pairs as p
    left join _store.matches as m on p.pair_key = m.pair_key and m.run_id = getvariable('run_id')
    group by all
)

select
    pair_key,
    score,
    basis,
    case sign(score - round(coalesce(getvariable('threshold'), 0.5), 12))
        when 1 then 'entailment'
        when 0 then coalesce(getvariable('tie'), 'not_entailment')
        else 'not_entailment'
    end as label,
    case
        when score >= 0.9 or score <= 0.1 then 1.0
        when score >= 0.75 or score <= 0.25 then 0.75
        else 0.5
    end as confidence
from scores
order by pair_key
