-- One row compares system b with system a on the labelled pairs that both decide: first on all of
-- them, then on each group. The difference is b's accuracy minus a's.
-- Parameters: $a, $b, $dataset; optionally $slice, and one of $group_by (task, gold, slice, or a's
-- label or basis), $feature, $meta_field.
with paired as (
    select
        a.pair_id,
        a.task,
        a.gold,
        a.label,
        a.basis,
        a.correct as a_correct,
        b.correct as b_correct,
        a.in_training as a_in_training,
        b.in_training as b_in_training,
        a.gold != 'not_entailment'
        and 'not_entailment' in (a.label, b.label)
        and list_has_any([a.label, b.label], ['neutral', 'contradiction']) as is_mixed
    from predictions as a
    inner join predictions as b on a.dataset = b.dataset and a.pair_id = b.pair_id
    where
        a.system = $a
        and b.system = $b
        and a.dataset = $dataset
        and a.gold is not null
        and _store.in_slice($slice, a.dataset, a.pair_id)
),

memberships as (
    select
        pair_id,
        true as is_overall,
        null::varchar as value
    from paired
    union all
    select
        pair_id,
        false as is_overall,
        case $group_by
            when 'task' then task
            when 'gold' then gold
            when 'label' then label
            when 'basis' then basis
        end as value
    from paired
    where $group_by != 'slice'
    union all
    select
        pair_id,
        false as is_overall,
        slice as value
    from slice_pairs
    where $group_by = 'slice' and dataset = $dataset
    union all
    select
        pair_id,
        false as is_overall,
        columns(lambda c: c = coalesce($feature, 'overlap'))::varchar as value  -- noqa
    from pair_features
    where $feature is not null and dataset = $dataset
    union all
    select
        pair_id,
        false as is_overall,
        json_extract_string(meta, '$.' || to_json($meta_field::varchar)) as value
    from pairs
    where $meta_field is not null and dataset = $dataset
),

totals as (
    select
        m.is_overall,
        m.value,
        count(*) as n,
        avg(p.a_correct::int) as accuracy_a,
        avg(p.b_correct::int) as accuracy_b,
        count(*) filter (p.b_correct and not p.a_correct) as fixed,
        count(*) filter (p.a_correct and not p.b_correct) as broken,
        count(*) filter (p.a_in_training) as n_in_training_a,
        count(*) filter (p.b_in_training) as n_in_training_b,
        count(*) filter (p.is_mixed) as n_mixed_labels
    from paired as p
    inner join memberships as m on p.pair_id = m.pair_id
    group by m.is_overall, m.value
)

select
    a.system as system_a,
    b.system as system_b,
    a.dataset,
    t.is_overall,
    t.value as grouping_value,
    t.n,
    t.accuracy_a,
    t.accuracy_b,
    (t.fixed - t.broken) / t.n as difference,
    t.fixed,
    t.broken,
    t.n_in_training_a,
    t.n_in_training_b,
    t.n_mixed_labels,
    a.coverage as coverage_a,
    b.coverage as coverage_b,
    a.signature as signature_a,
    b.signature as signature_b
from totals as t
inner join runs as a on a.system = $a and a.dataset = $dataset
inner join runs as b on b.system = $b and b.dataset = $dataset
order by t.is_overall desc, try_cast(regexp_extract(t.value, '^[\d.]+') as double) asc, t.value asc
