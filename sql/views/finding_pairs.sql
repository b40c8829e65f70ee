-- One row is a pair that a finding is about. Some kinds give it a counterpart: the training pair
-- in `leakage`, the twin in `duplicate`, and what the system was asked in `rewrite` and
-- `ignores-text`.
--
-- gold: The pair's gold label.
-- label: The system's verdict, on the counterpart if it was asked that; or the likelier label.
-- text: The text.
-- hypothesis: The hypothesis.
-- other_dataset: The counterpart's dataset, if it is in one.
-- other_pair_id: Its id there.
-- other_gold: Its label.
-- other_text: Its text.
-- other_hypothesis: Its hypothesis.
-- system: The finding's system or group; null for a finding about the data.
-- kind: The finding's kind.
-- finding_id: The finding.
-- place: The pair's place among those of the finding, from 1 for the best example.
select
    f.dataset,
    x.pair_id,
    p.gold,
    x.label,
    p.text,
    p.hypothesis,
    x.other_dataset,
    x.other_pair_id,
    coalesce(x.other_gold, other.gold) as other_gold,
    coalesce(x.other_text, other.text) as other_text,
    coalesce(x.other_hypothesis, other.hypothesis) as other_hypothesis,
    f.system,
    f.kind,
    f.finding_id,
    x.place
from _store.finding_pairs as x
inner join findings as f on x.finding_id = f.finding_id
inner join pairs as p on f.dataset = p.dataset and x.pair_id = p.pair_id
left join pairs as other on x.other_dataset = other.dataset and x.other_pair_id = other.pair_id
order by f.finding_id, x.place
