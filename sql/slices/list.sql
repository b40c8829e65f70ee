-- One row is a slice, with its size in $datasets, or else in all. The built-in slices have no
-- size among answers alone, which are not parsed.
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
),

chosen as (
    select coalesce(bool_and(a.dataset is not null), false) as are_answers
    from _store.datasets as d
    left join _store.answer_sets as a on d.dataset_id = a.dataset_id
    where coalesce(list_contains($datasets, d.name), true)
)

select
    s.slice as name,
    s.kind,
    if(s.kind = 'built-in' and chosen.are_answers, null, coalesce(sizes.pairs, 0)) as pairs,
    s.description,
    s.condition
from slices as s
cross join chosen
left join sizes on s.slice = sizes.slice
order by s.place, s.slice
