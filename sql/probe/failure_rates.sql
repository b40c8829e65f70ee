-- One row is a system and a kind of rewrite, with its failures among the rewrites that count: those
-- whose parent it got right. $slice narrows the parents.
-- Parameters: $dataset, $systems, $kinds; optionally $slice.
select
    system,
    dataset,
    kind,
    count(failed) as n,
    count(*) filter (failed) as failures,
    failures / n as failure_rate,
    _store.wilson(failure_rate, n, -1) as failure_rate_low,
    _store.wilson(failure_rate, n, 1) as failure_rate_high,
    family,
    count(*) as rewrites
from rewrite_results
where
    dataset = $dataset and list_contains($systems::varchar[], system)
    and list_contains($kinds::varchar[], kind)
    and _store.in_slice($slice, parent_dataset, parent_pair_id)
group by system, dataset, kind, family
having n > 0
order by list_position($systems::varchar[], system), list_position($kinds::varchar[], kind)
