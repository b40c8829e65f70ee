-- One row is a decision on a labelled pair, with its classes and each group that it counts in.
-- A grouping is task, gold, label, basis, slice, votes, feature:NAME or meta:NAME; a group is a
-- list with a value of each. Any argument may be null.
-- noqa: disable=LT02,RF02
create or replace macro _store.judged(
    of_systems, of_datasets, of_slice, groupings, separator, two_way, on_original
) as table
with features as (
    select
        columns(  -- noqa
            lambda c: c in ('dataset', 'pair_id') or coalesce(('feature:' || c) in groupings, false)
        )
    from _views.pair_features
    where contains(array_to_string(groupings, ' '), 'feature:')
),

-- What the groupings and votes need of a pair. It is gathered first, so that it takes one join.
parts as (
    select
        dataset,
        pair_id,
        list(slice) as slices
    from _views.slice_pairs
    where list_contains(groupings, 'slice')
    group by dataset, pair_id
    union all by name
    select
        dataset,
        pair_id,
        to_json(features) as measured
    from features
    union all by name
    select
        dataset,
        pair_id,
        meta
    from _views.pairs
    where contains(array_to_string(groupings, ' '), 'meta:')
    union all by name
    select * from _store.pair_votes  -- noqa: AM04
),

extras as (
    select
        dataset,
        pair_id,
        any_value(columns(* exclude (dataset, pair_id)))  -- noqa
    from parts
    group by dataset, pair_id
),

decisions as (
    select
        x.*,
        if(on_original, x.original_gold, x.gold) as truth,
        if(two_way, 2, if(on_original, r.original_classes, r.classes)) as counted,
        r.has_scores,
        if(counted = 2, e.two_way_votes, e.votes) as agreement,
        [e.entailment, e.neutral, e.contradiction] as shares,
        list_transform(
            groupings,
            lambda each: case split_part(each, ':', 1)
                when 'gold' then [truth]
                when 'label' then [x.label]
                when 'basis' then [x.basis]
                when 'votes' then [agreement]
                when 'slice' then coalesce(e.slices, [])
                when 'task' then _store.tags(x.task, separator)
                when 'feature' then [json_extract_string(e.measured, each[9:])]
                else _store.tags(json_extract_string(e.meta, '$.' || to_json(each[6:])), separator)
            end
        ) as options
    from _views.predictions as x
    inner join _store.run_classes as r on x.system = r.system and x.dataset = r.dataset
    left join extras as e on x.dataset = e.dataset and x.pair_id = e.pair_id
    where
        truth is not null
        and coalesce(list_contains(of_systems, x.system), true)
        and coalesce(list_contains(of_datasets, x.dataset), true)
        and _store.in_slice(of_slice, x.dataset, x.pair_id)
)

select
    system,
    dataset,
    pair_id,
    position,
    counted as classes,
    truth as gold,
    label,
    -- A three-way run's stray not_entailment counts as the gold label where it agrees with that.
    if(label = 'not_entailment', if(_store.agree(label, truth), truth, 'neutral'), label)
        as finer_label,
    (truth is distinct from original_gold) as is_corrected,
    has_scores,
    score,
    confidence,
    in_training,
    truncated,
    agreement as votes,
    case
        when agreement is null or p_entailment is null then null
        when counted = 2 or p_neutral is null
            then _store.js_distance([p_entailment, 1 - p_entailment], [shares[1], 1 - shares[1]])
        else _store.js_distance([p_entailment, p_neutral, p_contradiction], shares)
    end as js_distance,
    -- Each way to take one value of each grouping.
    if(
        groupings is null,
        [[]::varchar[]],
        list_reduce(  -- noqa: LT01
            [[[one] for one in each] for each in options],  -- noqa: PRS
            lambda earlier, later: flatten([[one || two for two in later] for one in earlier])
        )
    ) as in_groups
from decisions
