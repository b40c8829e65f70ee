-- One row is what a feature adds to the log odds of contradiction against neutral, under an
-- evidence system that was trained three-way.
--
-- feature: The feature's name; prior for the constant.
-- reason: The feature in plain words.
-- words: The words that gave rise to it.
-- value: The feature's value in this pair.
-- weight: What each unit of it adds; null for a veto.
-- contribution: What it adds.
-- is_veto: Whether it is a structural failure that caps the score, whatever else holds.
select
    r.system,
    r.dataset,
    r.pair_id,
    c.feature,
    c.reason,
    c.words,
    c.value,
    c.weight,
    c.contribution,
    c.is_veto
from _store.contributions as c
inner join _store.run_pairs as r on c.run_id = r.run_id and c.pair_key = r.pair_key
where c.outcome = 'contradiction'
