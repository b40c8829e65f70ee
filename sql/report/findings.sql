-- One row is a finding of the audit, the largest first, with its best example and the number of
-- its pairs in $slice. $systems names those whose findings are wanted beside the data's.
-- Parameters: $datasets; optionally $systems, $slice.
with examples as (
    select
        x.finding_id,
        count(*) as n_in_slice,
        arg_min(x, x.place) as example  -- noqa: RF02
    from finding_pairs as x
    where _store.in_slice($slice, x.dataset, x.pair_id)
    group by x.finding_id
)

select
    f.*,  -- noqa: AM04
    coalesce(e.n_in_slice, 0) as n_in_slice,
    e.example
from findings as f
left join examples as e on f.finding_id = e.finding_id
where
    list_contains($datasets::varchar[], f.dataset)
    and coalesce(list_contains($systems::varchar[], f.system), true)
order by f.effect desc, f.finding_id asc
