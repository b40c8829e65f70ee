-- One row is a wrong decision, with its sentences.
--
-- task: The pair's application.
-- error: false positive, false negative, wrong class (neither label is entailment) or no answer.
-- gold: The pair's gold label.
-- label: The decision.
-- score: Higher for more entailed.
-- confidence: How sure the system was.
-- text: The text.
-- hypothesis: The hypothesis.
select
    x.system,
    x.dataset,
    x.pair_id,
    x.task,
    case
        when x.label is null then 'no answer'
        when x.label = 'entailment' then 'false positive'
        when x.gold = 'entailment' then 'false negative'
        else 'wrong class'
    end as error,
    x.gold,
    x.label,
    x.score,
    x.confidence,
    p.text,
    p.hypothesis
from predictions as x
inner join pairs as p on x.dataset = p.dataset and x.pair_id = p.pair_id
where not x.correct
