-- One row has the decisions of two lists of runs on the labelled pairs that all of them decide:
-- first on all those pairs, then on each group. All are counted on the classes of the run that has
-- fewest. In `decisions`, a run is its `place` among a's and then b's. A label is a number from 1,
-- and 0 stands for no answer.
-- Parameters: $a and $b (lists of names), $dataset; optionally $slice, $group_by (a list, as in
-- _store.judged), $split, $two_way, $original_gold.
with judged as materialized (
    select
        j.* exclude (system, dataset, pair_id),
        list_position($a::varchar[] || $b::varchar[], j.system) as place
    from
        _store.judged(
            $a::varchar[] || $b::varchar[], [$dataset], $slice, $group_by::varchar[], $split,
            $two_way, $original_gold
        ) as j
),

shared as (
    select
        position,
        min(classes) as common_classes,
        max(classes) != common_classes as is_mixed,
        bool_or(is_corrected) as is_corrected,
        bool_or(in_training and place <= len($a)) as in_training_a,
        bool_or(in_training and place > len($a)) as in_training_b,
        bool_or(truncated and place <= len($a)) as truncated_a,
        bool_or(truncated and place > len($a)) as truncated_b
    from judged
    group by position
    having count(*) = len($a) + len($b)
),

members as (
    select
        s.*,
        ['entailment', 'neutral', 'contradiction', 'not_entailment'] as labels,
        unnest(list_prepend(null, if($group_by is null, [], j.in_groups))) as group_values
    from shared as s
    inner join judged as j on s.position = j.position
    where j.place = 1
)

select
    $dataset as dataset,
    m.group_values is null as is_overall,
    m.group_values,
    count(*) filter (j.place = 1) as n,
    count(*) filter (j.place = 1 and m.in_training_a) as n_in_training_a,
    count(*) filter (j.place = 1 and m.in_training_b) as n_in_training_b,
    count(*) filter (j.place = 1 and m.is_mixed) as n_mixed_labels,
    min(m.common_classes) as classes,
    count(*) filter (j.place = 1 and m.is_corrected) as n_corrected,
    count(*) filter (j.place = 1 and m.truncated_a) as n_truncated_a,
    count(*) filter (j.place = 1 and m.truncated_b) as n_truncated_b,
    len($a) as runs_a,
    list({
        'place': j.place,
        'position': j.position,
        'expected': list_position(m.labels, _store.counted_as(j.gold, m.common_classes)),
        'given': coalesce(
            list_position(m.labels, _store.counted_as(j.finer_label, m.common_classes)), 0
        ),
        'score': if(j.label is null, null, j.score)
    }) as decisions,
    bool_and(j.has_scores) as has_scores
from members as m
inner join judged as j on m.position = j.position
group by m.group_values
order by is_overall desc, _store.group_order(m.group_values) asc
