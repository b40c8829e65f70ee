-- One row is a value of a meta field that has at most 20 values, with the pairs that have it.
-- Parameters: optionally $datasets.
with entries as (
    select
        dataset,
        pair_id,
        unnest(json_keys(meta)) as field,
        unnest(json_extract_string(meta, '$.*')) as value
    from pairs
    where coalesce(list_contains($datasets, dataset), true)
),

coarse as (
    select field from entries
    group by field
    having count(distinct value) <= 20
)

select
    e.field,
    e.value,
    list(e.dataset || '/' || e.pair_id) as members
from entries as e
inner join coarse as c on e.field = c.field
where e.value is not null
group by e.field, e.value
order by e.field, e.value
