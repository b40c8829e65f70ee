-- One row is a run's metrics on one group of the decisions in `_store.judged`, whose arguments it
-- takes. `per_class` has a row for each label that is gold or given.
-- noqa: disable=LT02,RF02
create or replace macro _store.summary(
    of_systems, of_datasets, of_slice, groupings, separator, two_way, on_original, tie_order
) as table
with members as (
    select
        j.*,
        unnest(j.in_groups) as group_values
    from
        _store.judged(of_systems, of_datasets, of_slice, groupings, separator, two_way, on_original)
            as j
),

decisions as materialized (
    select
        system,
        dataset,
        pair_id,
        group_values,
        -- Sorting by one number is several times quicker than by those three.
        hash(system, dataset, group_values::varchar) as group_key,
        classes,
        has_scores,
        _store.counted_as(gold, classes) as expected,
        _store.counted_as(finer_label, classes) as given,
        (given is not distinct from expected)::int as is_correct,
        (expected = 'entailment')::int as is_entailed,
        confidence,
        score,
        in_training,
        coalesce(truncated, false) as is_truncated,
        is_corrected,
        votes,
        js_distance,
        if(tie_order = 'file', position, 0) as tie_breaker
    from members
),

tallies as materialized (
    select
        * exclude (pair_id, confidence, score, js_distance, tie_breaker),
        (given is not distinct from 'entailment')::int as says_entailed,
        (given is not null)::int as is_answered,
        count(*) as pairs,
        fsum(js_distance) as distances,
        count(js_distance) as distant
    from decisions
    group by all
),

totals as (
    select
        system,
        dataset,
        group_values,
        group_key,
        classes,
        has_scores,
        sum(pairs)::bigint as n,
        sum(pairs * is_correct)::bigint as hits,
        sum(pairs * in_training::int)::bigint as n_in_training,
        sum(pairs * is_corrected::int)::bigint as n_corrected,
        sum(pairs * is_truncated::int)::bigint as n_truncated,
        sum(pairs * is_answered) / n as answered,
        sum(pairs * is_entailed * says_entailed)::bigint as tp,
        sum(pairs * says_entailed)::bigint - tp as fp,
        sum(pairs * is_entailed)::bigint - tp as fn,
        sum(pairs * is_answered * (1 - is_entailed))::bigint - fp as tn,
        fsum(distances) / sum(distant) as mean_distance,
        sum(pairs * (1 - is_correct) * (votes = 'agreed')::int)::bigint as errors_agreed,
        sum(pairs * (1 - is_correct) * (votes = 'disputed')::int)::bigint as errors_disputed
    from tallies
    group by system, dataset, group_values, group_key, classes, has_scores
),

-- No answer has a row here, with a null label. It is no class, but MCC counts it as a wrong one.
by_class as (
    select
        t.group_key,
        if(side.is_gold, t.expected, t.given) as label,
        sum(t.pairs * side.is_gold::int)::bigint as n,
        sum(t.pairs * (not side.is_gold)::int)::bigint as n_predicted,
        sum(t.pairs * side.is_gold::int * t.is_correct)::bigint as hits,
        hits / nullif(n_predicted, 0) as precision,
        hits / nullif(n, 0) as recall,
        2 * hits / (n + n_predicted) as f1
    from tallies as t
    cross join unnest([true, false]) as side (is_gold)
    group by all
),

over_classes as (
    select
        group_key,
        avg(f1) filter (label is not null) as macro_f1,
        avg(recall) as balanced_accuracy,
        sum(n * n_predicted) as by_chance,
        pow(sum(n), 2) - sum(n * n) as gold_spread,
        pow(sum(n), 2) - sum(n_predicted * n_predicted) as label_spread,
        list(struct_pack(label, n, n_predicted, precision, recall, f1)) filter (label is not null)
            as per_class
    from by_class
    group by all
)

-- Rounding hides the order in which threads happened to add.
select
    t.system,
    t.dataset,
    t.group_values,
    t.n,
    t.hits / t.n as accuracy,
    _store.wilson(accuracy, t.n, -1) as accuracy_low,
    _store.wilson(accuracy, t.n, 1) as accuracy_high,
    round(k.accuracies / t.n, 14) as cws,
    round(k.precisions / nullif(t.tp + t.fn, 0), 14) as average_precision,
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
    t.answered,
    t.classes,
    (t.tp + t.tn) / t.n as accuracy_two_way,
    round(c.macro_f1, 14) as macro_f1,
    coalesce((t.hits * t.n - c.by_chance) / nullif(sqrt(c.gold_spread * c.label_spread), 0), 0)
        as mcc,
    round(c.balanced_accuracy, 14) as balanced_accuracy,
    if(t.has_scores, k.wins / nullif((t.tp + t.fn) * (t.n - t.tp - t.fn), 0), null) as auc,
    t.n_corrected,
    round(t.mean_distance, 12) as js_distance,
    t.errors_agreed,
    t.errors_disputed,
    r.outdated,
    t.n_truncated,
    if(s.dataset is null, null, t.fp / nullif(t.n - t.tp - t.fn, 0)) as false_supported,
    v.true_flagged,
    v.claim_auc,
    v.span_precision,
    v.span_recall,
    v.span_f1,
    v.span_n,
    c.per_class
from totals as t
inner join over_classes as c on t.group_key = c.group_key
inner join _store.ranked('decisions') as k on t.group_key = k.group_key
inner join _views.runs as r on t.system = r.system and t.dataset = r.dataset
left join _store.answer_sets as s on t.dataset = s.dataset
left join _store.on_claims('decisions', on_original) as v on t.group_key = v.group_key
