-- One row is a system and a kind of rewrite, with its failures among the rewrites that count: those
-- whose parent it got right. $slice narrows the parents. A rate rests on two runs, of the rewrites
-- and of their parents, so coverage, outdated and n_truncated tell of both. The coverage of the
-- first is of the rewrites that count, since a model is asked about no others.
-- Parameters: $dataset, $systems, $kinds; optionally $slice.
with truncated as (
    select
        system,
        dataset,
        pair_id
    from predictions
    where truncated
),

due as (
    select
        system,
        avg(is_decided::int) as coverage
    from _store.due_rewrites
    where dataset = $dataset and list_contains($kinds::varchar[], kind)
    group by system
)

select
    x.system,
    x.dataset,
    x.kind,
    count(x.failed) as n,
    count(*) filter (x.failed) as failures,
    failures / n as failure_rate,
    _store.wilson(failure_rate, n, -1) as failure_rate_low,
    _store.wilson(failure_rate, n, 1) as failure_rate_high,
    x.family,
    count(*) as rewrites,
    min(least(due.coverage, parents.coverage)) as coverage,
    bool_or(own.outdated or parents.outdated) as outdated,
    count(x.failed) filter (coalesce(cut.pair_id, cut_parent.pair_id) is not null) as n_truncated
from rewrite_results as x
inner join due on x.system = due.system
inner join runs as own on x.system = own.system and x.dataset = own.dataset
inner join runs as parents on x.system = parents.system and x.parent_dataset = parents.dataset
left join truncated as cut
    on x.system = cut.system and x.dataset = cut.dataset and x.pair_id = cut.pair_id
left join truncated as cut_parent
    on
        x.system = cut_parent.system and x.parent_dataset = cut_parent.dataset
        and x.parent_pair_id = cut_parent.pair_id
where
    x.dataset = $dataset and list_contains($systems::varchar[], x.system)
    and list_contains($kinds::varchar[], x.kind)
    and _store.in_slice($slice, x.parent_dataset, x.parent_pair_id)
group by x.system, x.dataset, x.kind, x.family
having n > 0
order by list_position($systems::varchar[], x.system), list_position($kinds::varchar[], x.kind)
