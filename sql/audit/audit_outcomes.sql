-- One row is a labelled pair with the system's verdict, which Python supplies. `expected` and
-- `given` are two-way if the labels or the verdicts are.
with counting as (
    select if(_store.is_three_way(l.class) and _store.is_three_way(v.label), 3, 2) as classes
    from temp.audit_labelled as l
    inner join temp.audit_verdicts as v on l.pair_id = v.pair_id
)

select
    l.pair_id,
    l.task,
    l.gold,
    l.overlap,
    l.text_length_band,
    l.hypothesis_length_band,
    v.label,
    v.confidence,
    _store.counted_as(l.gold, counting.classes) as expected,
    _store.counted_as(v.label, counting.classes) as given,
    not coalesce(_store.agree(v.label, l.gold), false) as is_error,
    count(*) over () as total,
    count(*) filter (is_error) over () as errors,
    { 'doubt': -v.confidence, 'position': l.position, 'pair_id': l.pair_id, 'label': v.label }
        as member
from temp.audit_labelled as l
inner join temp.audit_verdicts as v on l.pair_id = v.pair_id
cross join counting
