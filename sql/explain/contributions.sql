-- One row is what a feature adds to the log odds of entailment in a pair to show.
-- Parameters: $dataset, $pair_ids, $systems.
select
    pair_id,
    system,
    contribution,
    if(is_veto, 'veto: ', '') || reason as reason,
    words,
    feature,
    value as _value,
    weight as _weight,
    is_veto as _is_veto
from contributions
where
    dataset = $dataset
    and pair_id in (select unnest($pair_ids::varchar[]))
    and list_contains($systems::varchar[], system)
order by pair_id asc, system asc, is_veto desc, abs(contribution) desc, feature asc
