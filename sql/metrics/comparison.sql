-- One row compares system b with system a on the labelled pairs that both decide: first on all of
-- them, then on each group. The difference is b's accuracy minus a's. `outcomes` counts the pairs
-- by their gold label and the two systems' labels.
-- Parameters: $a, $b, $dataset; optionally $slice, $group_by (a list, as in _store.judged), $split,
-- $two_way, $original_gold.
with members as (
    select
        p.*,
        unnest(list_prepend(null, if($group_by is null, [], p.in_groups))) as group_values
    from
        _store.paired(
            $a, $b, $dataset, $slice, $group_by::varchar[], $split, $two_way, $original_gold
        ) as p
),

tallies as (
    select
        m.group_values,
        m.common_classes as classes,
        m.expected,
        m.given_a,
        m.given_b,
        m.a_correct::int as a_correct,
        m.b_correct::int as b_correct,
        count(*) as pairs,
        count(*) filter (m.a.in_training) as in_training_a,
        count(*) filter (m.b.in_training) as in_training_b,
        count(*) filter (m.a.truncated) as truncated_a,
        count(*) filter (m.b.truncated) as truncated_b,
        count(*) filter (m.a.is_corrected) as corrected,
        count(*) filter (m.is_mixed) as mixed
    from members as m
    group by all
),

totals as (
    select
        group_values,
        classes,
        sum(pairs)::bigint as n,
        sum(pairs * a_correct) / n as accuracy_a,
        sum(pairs * b_correct) / n as accuracy_b,
        sum(pairs * b_correct * (1 - a_correct))::bigint as fixed,
        sum(pairs * a_correct * (1 - b_correct))::bigint as broken,
        sum(in_training_a)::bigint as n_in_training_a,
        sum(in_training_b)::bigint as n_in_training_b,
        sum(truncated_a)::bigint as n_truncated_a,
        sum(truncated_b)::bigint as n_truncated_b,
        sum(mixed)::bigint as n_mixed_labels,
        sum(corrected)::bigint as n_corrected,
        list_sort(list(struct_pack(expected, given_a, given_b, pairs))) as outcomes
    from tallies
    group by group_values, classes
)

select
    a.system as system_a,
    b.system as system_b,
    a.dataset,
    t.group_values is null as is_overall,
    t.group_values,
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
    b.signature as signature_b,
    t.classes,
    t.n_corrected,
    a.outdated as outdated_a,
    b.outdated as outdated_b,
    t.n_truncated_a,
    t.n_truncated_b,
    t.outcomes
from totals as t
inner join runs as a on a.system = $a and a.dataset = $dataset
inner join runs as b on b.system = $b and b.dataset = $dataset
order by is_overall desc, _store.group_order(t.group_values) asc
