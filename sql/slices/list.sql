-- One row is a slice, with its size in $datasets, or else in all.
-- Parameters: optionally $datasets.
with slices as (
    select
        replace(column_name, '_', '-') as slice,
        'built-in' as kind,
        column_name as condition,
        comment as description,
        column_index as place
    from duckdb_columns()
    where schema_name = '_views' and table_name = 'pair_features' and data_type = 'BOOLEAN'
    union all by name
    select
        name as slice,
        'saved' as kind,
        condition,
        coalesce('Where ' || condition, 'A list of ids.') as description
    from _store.slices
),

sizes as (
    select
        slice,
        count(*) as pairs
    from slice_pairs
    where coalesce(list_contains($datasets, dataset), true)
    group by slice
)

select
    s.slice as name,
    s.kind,
    coalesce(sizes.pairs, 0) as pairs,
    s.description,
    s.condition
from slices as s
left join sizes on s.slice = sizes.slice
order by s.place, s.slice
