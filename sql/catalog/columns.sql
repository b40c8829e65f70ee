-- One row is a column of a public view or one of the user's, with its comment.
select
    v.view_name as view,
    c.column_name as name,
    c.data_type as type,
    c.comment
from duckdb_views() as v
inner join duckdb_columns() as c on v.view_oid = c.table_oid
where v.schema_name = 'main' and not v.internal
order by v.view_name, c.column_index
