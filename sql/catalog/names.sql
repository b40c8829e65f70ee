-- One row is a table or view in the schema main, and whether it is the alias of a toolkit view.
select
    lower(table_name) as name,
    'table' as kind,
    false as is_alias
from duckdb_tables()
where database_name = current_database() and schema_name = 'main'
union all
select
    lower(view_name) as name,
    'view' as kind,
    replace(sql, '"', '') = format('CREATE VIEW {0} AS SELECT * FROM _views.{0};', view_name)
        as is_alias
from duckdb_views()
where database_name = current_database() and schema_name = 'main'
