-- One row is among the eight relations that a system most often fails to match in an application.
-- Parameters: $system, $dataset; optionally $task ('' for none), $slice.
with relations as (
    select
        pair_id,
        label,
        match_score = 0 as is_missing
    from matches
    where system = $system and dataset = $dataset
    union all
    select
        pair_id,
        label,
        condition = 'none' as is_missing
    from edge_matches
    where system = $system and dataset = $dataset
),

counted as (
    select
        x.task,
        m.label as relation,
        count(*) as n,
        count(*) filter (m.is_missing) as missing,
        count(*) filter (m.is_missing and x.gold = 'entailment') as missing_though_entailed
    from relations as m
    inner join pairs as x on m.pair_id = x.pair_id
    where
        x.dataset = $dataset
        and coalesce(coalesce(x.task, '') = $task, true)
        and _store.in_slice($slice, x.dataset, x.pair_id)
    group by x.task, m.label
)

select
    task,
    relation,
    n,
    missing,
    missing_though_entailed
from counted
where missing > 0
qualify row_number() over (partition by task order by missing desc, relation asc) <= 8
order by task asc, missing desc, relation asc
