-- One row is a pair on which structure alone can be trusted: a text short enough for the parser to
-- get right, which supports the hypothesis's words, so that nothing is left to paraphrase.
select s.pair_key
from _store.run_supports as s
semi join (
    select pair_key from _store.pair_nodes
    where not in_hypothesis
    group by pair_key
    having count(*) <= 10
) as short on s.pair_key = short.pair_key
group by s.pair_key
having count(*) filter (s.support < 0.7 and s.mass >= 3 and s.how not in ('number', 'antonym', 'hyponym')) = 0
