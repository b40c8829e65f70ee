-- One row is a table of the file, with the tables that its keys refer to and its stored columns.
with names as (
    select
        table_oid,
        schema_name,
        table_name,
        sql as definition,
        format('"{}"."{}"', replace(schema_name, '"', '""'), replace(table_name, '"', '""')) as name
    from duckdb_tables()
    where database_name = current_database() and not temporary
),

parents as (
    select
        k.table_oid,
        list(n.name) filter (k.table_oid != n.table_oid) as names,
        bool_or(k.table_oid = n.table_oid) as refers_to_itself
    from duckdb_constraints() as k
    inner join names as n on k.schema_name = n.schema_name and k.referenced_table = n.table_name
    group by k.table_oid
)

select
    n.name,
    coalesce(any_value(p.names), []) as parents,
    any_value(p.refers_to_itself) as refers_to_itself,
    string_agg('"' || replace(c.column_name, '"', '""') || '"', ', ') as columns
from names as n
inner join duckdb_columns() as c on n.table_oid = c.table_oid
left join parents as p on n.table_oid = p.table_oid
-- A generated column shows its expression as its default.
where
    not coalesce(
        starts_with(c.column_default, 'CAST(') and regexp_matches(
            n.definition,
            '[( "]' || regexp_escape(c.column_name) || '"? [^,]*(\([^)]*\))? ?GENERATED ALWAYS'
        ),
        false
    )
group by n.name
