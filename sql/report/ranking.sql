-- One row is a system, with the one that should lead a report first: no constant baseline or
-- imported run, deciding the most pairs, and best on the pairs that no system was trained on.
-- Variables: systems and datasets (lists of names); optionally slice.
with decisions as (
    select
        x.system,
        r.kind,
        x.correct::int as is_correct,
        x.in_training,
        bool_or(x.in_training) over (partition by x.dataset, x.pair_id) as is_seen
    from predictions as x
    inner join runs as r on x.system = r.system and x.dataset = r.dataset
    where
        list_contains(getvariable('systems'), x.system)
        and list_contains(getvariable('datasets'), x.dataset)
        and (getvariable('slice') is null or exists (
            select 1 from slice_pairs as s
            where s.slice = getvariable('slice') and s.dataset = x.dataset and s.pair_id = x.pair_id
        ))
)

select
    system,
    bool_and(kind in ('always-true', 'always-false')) as is_constant,
    bool_or(kind = 'imported') as is_imported,
    count(*) as n,
    avg(is_correct) filter (not is_seen) as unseen_accuracy,
    avg(is_correct) filter (not in_training) as untrained_accuracy
from decisions
group by system
order by
    is_constant asc, is_imported asc, n desc,
    unseen_accuracy desc nulls last, untrained_accuracy desc nulls last,
    list_position(getvariable('systems'), system) asc
