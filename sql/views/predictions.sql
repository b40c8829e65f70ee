-- One row is a system's decision on a pair.
--
-- position: The pair's place in its source, from 1.
-- task: The pair's application.
-- gold: The pair's gold label, with your correction.
-- label: The decision: entailment, neutral, contradiction or not_entailment; null for no answer.
-- score: Higher for more entailed.
-- confidence: How sure the system is of its decision; CWS ranks by it.
-- correct: Whether label agrees with gold, as two-way if either is; null if there is no gold.
-- basis: What the score rests on, such as triplets, or lemmas for a hypothesis that has none.
-- in_training: Whether the system was trained on this very pair, which flatters it.
-- p_entailment: The probability of entailment, where the system gives class probabilities.
-- p_neutral: The probability of neutral.
-- p_contradiction: The probability of contradiction.
-- truncated: Whether the pair was cut to fit a neural model; null for other systems.
-- rationale: The system's own words on its decision, where it gives any.
-- original_gold: The pair's gold label in its source.
-- correct_two_way: Whether it is right on entailment against the rest.
select
    r.system,
    d.name as dataset,
    p.pair_id,
    p.position,
    p.task,
    p.gold,
    x.label,
    x.score,
    x.confidence,
    case
        when p.gold is null then null
        when x.label is null then false
        else _store.agree(x.label, p.gold)
    end as correct,
    x.basis,
    seen.run_id is not null as in_training,
    x.p_entailment,
    x.p_neutral,
    x.p_contradiction,
    x.truncated,
    x.rationale,
    p.original_gold,
    if(p.gold is null, null, (x.label = 'entailment') is not distinct from (p.gold = 'entailment'))
        as correct_two_way
from _store.predictions as x
inner join _store.runs as r on x.run_id = r.run_id
inner join _store.datasets as d on r.dataset_id = d.dataset_id
inner join _store.golds as p on x.pair_key = p.pair_key
left join _store.seen on x.run_id = seen.run_id and x.pair_key = seen.pair_key
