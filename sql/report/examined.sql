-- One row is a system, with how many of its verdicts on a dataset `why` has examined.
-- Parameters: $systems, $dataset; optionally $slice.
select
    e.system,
    count(distinct e.pair_id) as n
from _store.what_if_edits as e
where
    list_contains($systems, e.system) and e.dataset = $dataset
    and _store.in_slice($slice, e.dataset, e.pair_id)
group by e.system
order by list_position($systems, e.system)
