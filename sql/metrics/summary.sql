-- One row is a system's metrics on the labelled pairs of a dataset, or of one group of them.
-- Parameters: optionally $systems and $datasets (lists of names), $slice, $group_by (a list, as in
-- _store.judged), $split, $two_way, $original_gold, $ties (expected or file).
select * exclude (per_class)  -- noqa: AM04
from
    _store.summary(
        $systems, $datasets, $slice, $group_by::varchar[], $split, $two_way, $original_gold, $ties
    )
order by
    list_position($datasets, dataset), dataset,
    list_position($systems, system), system,
    _store.group_order(group_values)
