-- One row is a model's verdict that a hybrid has changed.
--
-- model_label: The model's verdict.
-- label: The hybrid's.
-- kind: The finding that overruled the model, as features.toml names it.
-- reason: That finding in plain words.
-- gold: The pair's gold label, with your correction.
-- correct: Whether the hybrid is right on entailment against the rest; null if there is no gold.
select
    r.system,
    r.dataset,
    r.pair_id,
    o.model_label,
    x.label,
    o.kind,
    o.reason,
    g.gold,
    (x.label = 'entailment') = (g.gold = 'entailment') as correct
from _store.overrulings as o
inner join _store.run_pairs as r on o.run_id = r.run_id and o.pair_key = r.pair_key
inner join _store.predictions as x on o.run_id = x.run_id and o.pair_key = x.pair_key
inner join _store.golds as g on o.pair_key = g.pair_key
