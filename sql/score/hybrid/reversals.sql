-- One row is a ruling of structure that goes against the model's verdict.
select
    v.pair_key,
    v.label as model_label,
    r.kind,
    r.reason
from temp.base_verdicts as v
inner join temp.rulings as r on v.pair_key = r.pair_key
where r.is_entailed != (v.label = 'entailment')
order by v.pair_key
