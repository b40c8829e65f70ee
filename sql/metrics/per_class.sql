-- One row is a system's metrics for one label, which n pairs have as their gold one.
-- Parameters: optionally $systems and $datasets (lists of names), $slice, $group_by (a list, as in
-- _store.judged), $split, $two_way, $original_gold.
with by_class as (
    select
        system,
        dataset,
        group_values,
        classes,
        n_in_training,
        n_corrected,
        coverage,
        signature,
        outdated,
        n_truncated,
        unnest(per_class, recursive := true)  -- noqa
    from
        _store.summary(
            $systems, $datasets, $slice, $group_by::varchar[], $split, $two_way,
            $original_gold, null
        )
)

select
    system,
    dataset,
    group_values,
    label,
    n,
    precision,
    _store.wilson(precision, n_predicted, -1) as precision_low,
    _store.wilson(precision, n_predicted, 1) as precision_high,
    recall,
    _store.wilson(recall, n, -1) as recall_low,
    _store.wilson(recall, n, 1) as recall_high,
    f1,
    n_predicted,
    classes,
    n_in_training,
    n_corrected,
    coverage,
    signature,
    outdated,
    n_truncated
from by_class
order by
    list_position($datasets, dataset), dataset,
    list_position($systems, system), system,
    _store.group_order(group_values),
    list_position(['entailment', 'neutral', 'contradiction'], label)
