-- One row is the decision on a pair, from its matches.
-- Parameters: $threshold, and $tie, the label of a score that equals it.
with by_triplets as (
    select
        pair_key,
        avg(match_score) as share
    from temp.containment
    group by pair_key
),

by_lemmas as (
    select
        pair_key,
        count(text_lemma) / count(*) as share
    from temp.lemma_containment
    group by pair_key
),

scores as (
    select
        p.pair_key,
        -- Rounding lets a score of thirds or of partial matches equal a threshold.
        round(coalesce(t.share, l.share, 0), 12) as score,
        if(t.share is null, 'lemmas', 'triplets') as basis
    from temp.batch_pairs as p
    left join by_triplets as t on p.pair_key = t.pair_key
    left join by_lemmas as l on p.pair_key = l.pair_key
)

select
    pair_key,
    score,
    basis,
    case sign(score - round($threshold::double, 12))
        when 1 then 'entailment'
        when 0 then $tie
        else 'not_entailment'
    end as label,
    case
        when score >= 0.9 or score <= 0.1 then 1.0
        when score >= 0.75 or score <= 0.25 then 0.75
        else 0.5
    end as confidence
from scores
order by pair_key
