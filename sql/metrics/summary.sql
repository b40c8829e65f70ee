-- One row is a system's metrics on the labelled pairs of a dataset, or of one group of them.
-- Parameters: optionally $systems and $datasets (lists of names), $slice, $ties (expected or file),
-- and one of $group_by (task, gold, label, basis or slice), $feature, $meta_field.
with memberships as (
    select
        dataset,
        pair_id,
        slice as value
    from slice_pairs
    where $group_by = 'slice'
    union all
    select
        dataset,
        pair_id,
        columns(lambda c: c = coalesce($feature, 'overlap'))::varchar as value  -- noqa
    from pair_features
    where $feature is not null
    union all
    select
        dataset,
        pair_id,
        json_extract_string(meta, '$.' || to_json($meta_field::varchar)) as value
    from pairs
    where $meta_field is not null
),

judged as (
    select
        x.system,
        x.dataset,
        case $group_by
            when 'task' then x.task
            when 'gold' then x.gold
            when 'label' then x.label
            when 'basis' then x.basis
            else m.value
        end as grouping_value,
        x.correct::int as is_correct,
        (x.gold = 'entailment')::int as is_entailed,
        (x.label is not distinct from 'entailment')::int as says_entailed,
        (x.label is not null)::int as is_answered,
        x.confidence,
        x.score,
        x.in_training,
        -- Pairs are tied when they agree in this too.
        if($ties = 'file', x.position, 0) as tie_breaker
    from predictions as x
    left join memberships as m on x.dataset = m.dataset and x.pair_id = m.pair_id
    where
        x.gold is not null
        and (m.value is not null or coalesce($group_by, '') != 'slice')
        and coalesce(list_contains($systems, x.system), true)
        and coalesce(list_contains($datasets, x.dataset), true)
        and _store.in_slice($slice, x.dataset, x.pair_id)
),

-- Pairs that agree in all that is measured are counted together, so that few rows are sorted.
tallies as materialized (
    select
        *,
        count(*) as pairs
    from judged
    group by all
),

-- A tie group in each of the two rankings: its pairs and hits, and those that come before it.
-- A pair without an answer is not ranked by score, so it adds nothing to average precision.
confidence_ties as (
    select
        system,
        dataset,
        grouping_value,
        sum(pairs)::bigint as size,
        sum(pairs * is_correct)::bigint as hits,
        (sum(sum(pairs)) over ranking)::bigint - size as before,
        (sum(sum(pairs * is_correct)) over ranking)::bigint - hits as hits_before
    from tallies
    group by system, dataset, grouping_value, confidence, tie_breaker
    window ranking as (
        partition by system, dataset, grouping_value order by confidence desc, tie_breaker asc
    )
),

score_ties as (
    select
        system,
        dataset,
        grouping_value,
        sum(pairs)::bigint as size,
        sum(pairs * is_entailed)::bigint as hits,
        (sum(sum(pairs)) over ranking)::bigint - size as before,
        (sum(sum(pairs * is_entailed)) over ranking)::bigint - hits as hits_before
    from tallies
    where is_answered = 1
    group by system, dataset, grouping_value, score, tie_breaker
    window ranking as (
        partition by system, dataset, grouping_value order by score desc, tie_breaker asc
    )
),

-- Over all orders of a tie group, the expected count of hits rises linearly through its steps.
addends as (
    select
        system,
        dataset,
        grouping_value,
        list_aggregate([
            (hits_before + step * hits / size) / (before + step) for step in range(1, size + 1)
        ], 'fsum') as accuracies
    from confidence_ties
    union all by name
    select
        system,
        dataset,
        grouping_value,
        hits / size * list_aggregate([
            (hits_before + 1 + step * (hits - 1) / greatest(size - 1, 1)) / (before + 1 + step)
            for step in range(size)
        ], 'fsum') as precisions
    from score_ties
    union all by name
    select * from tallies
),

totals as (
    select
        system,
        dataset,
        grouping_value,
        sum(pairs)::bigint as n,
        sum(pairs * in_training::int)::bigint as n_in_training,
        sum(pairs * is_correct) / n as accuracy,
        sum(pairs * is_answered) / n as answered,
        fsum(accuracies) / n as cws,
        coalesce(fsum(precisions), 0) as precisions,
        sum(pairs * is_entailed * says_entailed)::bigint as tp,
        sum(pairs * says_entailed)::bigint - tp as fp,
        sum(pairs * is_entailed)::bigint - tp as fn,
        sum(pairs * is_answered * (1 - is_entailed))::bigint - fp as tn,
        -- Wilson's interval, which stays within [0, 1] for small groups.
        pow(1.959963984540054, 2) / n as z2_over_n,
        sqrt(z2_over_n * accuracy * (1 - accuracy) + z2_over_n * z2_over_n / 4) as margin
    from addends
    group by system, dataset, grouping_value
)

select
    t.system,
    t.dataset,
    t.grouping_value,
    t.n,
    t.accuracy,
    round((t.accuracy + t.z2_over_n / 2 - t.margin) / (1 + t.z2_over_n), 14) + 0 as accuracy_low,
    round((t.accuracy + t.z2_over_n / 2 + t.margin) / (1 + t.z2_over_n), 14) as accuracy_high,
    -- Rounding hides the order in which threads happened to add.
    round(t.cws, 14) as cws,
    round(t.precisions / nullif(t.tp + t.fn, 0), 14) as average_precision,
    t.tp / nullif(t.tp + t.fp, 0) as precision,
    t.tp / nullif(t.tp + t.fn, 0) as recall,
    2 * t.tp / nullif(2 * t.tp + t.fp + t.fn, 0) as f1,
    t.tp,
    t.fp,
    t.fn,
    t.tn,
    t.n_in_training,
    r.coverage,
    r.signature,
    t.answered
from totals as t
inner join runs as r on t.system = r.system and t.dataset = r.dataset
order by
    list_position($datasets, t.dataset), t.dataset,
    list_position($systems, t.system), t.system,
    try_cast(regexp_extract(t.grouping_value, '^[\d.]+') as double), t.grouping_value
