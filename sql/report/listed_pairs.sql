-- One row is a system's decision on a pair, with the triplets that another system matched or not.
-- In each application come errors, right answers, then unlabelled pairs; the surest first in each.
-- Parameters: $system, $dataset, $most; optionally $task ('' for none), $slice, $matcher.
with listed as (
    select
        x.*,  -- noqa: AM04
        row_number() over (
            partition by x.task
            order by x.correct asc nulls last, x.confidence desc nulls last, x.position asc
        ) as place
    from _store.counted_predictions as x
    where
        x.system = $system
        and x.dataset = $dataset
        and coalesce(coalesce(x.task, '') = $task, true)
        and _store.in_slice($slice, x.dataset, x.pair_id)
    qualify place <= $most
),

matched as (
    select
        pair_id,
        list(
            struct_pack(label, head, dependent, match_type, text_head, text_dependent)
            order by position
        ) as triplets
    from matches
    where
        system = $matcher
        and dataset = $dataset
        and pair_id in (select listed.pair_id from listed)
    group by pair_id
)

select
    l.task,
    l.pair_id,
    l.gold,
    l.label,
    l.correct,
    l.score,
    l.confidence,
    l.in_training,
    l.truncated,
    l.rationale,
    p.text,
    p.hypothesis,
    m.triplets
from listed as l
inner join pairs as p on l.dataset = p.dataset and l.pair_id = p.pair_id
left join matched as m on l.pair_id = m.pair_id
order by l.task, l.place
