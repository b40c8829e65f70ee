"""A database as text, and back, through DuckDB alone.

`schema.sql` has the tables, views and comments. In `rows.jsonl`, a string names a table and each
array after it is one of its rows.
"""

import json

import duckdb

# These are WordNet's, or derived from it. A build installs them, since `state` does not list them.
LEFT_OUT = {
    f"_store.{name}"
    for name in (
        *("synsets", "senses", "pointers", "ancestors"),
        *("synonyms", "antonyms", "frequencies", "vectors"),
    )
}
_SCHEMAS = ["create schema _store;", "create schema _views;"]
_OBJECTS = """
    select kind, schema_name || '.' || name, sql, comment
    from (
        select 'table' as kind, schema_name, table_name as name, sql, comment, internal
        from duckdb_tables()
        union all
        select 'view', schema_name, view_name, sql, comment, internal from duckdb_views()
    )
    where not internal
    order by all
"""
_COLUMNS = """
    select schema_name || '.' || table_name, column_name, data_type, comment
    from duckdb_columns()
    where not internal
    order by 1, column_index
"""


def catalog(connection):
    """The definition and comment of every table, view and column."""
    return connection.sql(_OBJECTS).fetchall(), connection.sql(_COLUMNS).fetchall()


def write(path, folder, queries, macros):
    """Dump the database at `path` into `folder`.

    `queries` has the release's own text of each view, since DuckDB's rendering drops hints such as
    `materialized`. `macros` are the statements that make its macros.
    """
    with duckdb.connect(path, read_only=True) as connection:
        objects, columns = catalog(connection)
        lines = []
        for kind, name, _, _ in objects:
            if kind == "table" and name not in LEFT_OUT:
                kept = "part != 'lexicon'" if name == "_store.state" else "true"
                query = f"select json_array(*columns(*)) from {name} where {kept} order by rowid"
                lines += [json.dumps(name), *(row for (row,) in connection.sql(query).fetchall())]
    literal = duckdb.ConstantExpression
    definitions = [
        f"create view {name} as {queries[name]};" if name in queries else sql
        for _, name, sql, _ in objects
    ]
    statements = [
        *_in_working_order([*_SCHEMAS, *macros, *definitions]),
        *(f"comment on {k} {name} is {literal(text)};" for k, name, _, text in objects if text),
        *(f'comment on column {t}."{c}" is {literal(text)};' for t, c, _, text in columns if text),
    ]
    (folder / "schema.sql").write_text("\n".join(statements) + "\n", encoding="utf-8")
    (folder / "rows.jsonl").write_text("\n".join(lines) + "\n", encoding="utf-8")


def restore(folder, path):
    """Make the database that was dumped into `folder`, and return its path."""
    tables = {}
    for line in (folder / "rows.jsonl").read_text(encoding="utf-8").rstrip().split("\n"):
        if line.startswith('"'):
            rows = tables[json.loads(line)] = []
        else:
            rows.append(line)
    with duckdb.connect(path, config={"storage_compatibility_version": "v1.2.0"}) as connection:
        connection.begin()
        connection.execute((folder / "schema.sql").read_text(encoding="utf-8"))
        for name, rows in tables.items():
            types = connection.sql(f"from {name}").types
            cells = ", ".join(f"(r ->> {n})::{kind}" for n, kind in enumerate(types))
            connection.execute(
                f"insert into {name} select {cells} from (select unnest(?::json::json[]) as r)",
                [f"[{','.join(rows)}]"],
            )
        connection.commit()
    return path


def _in_working_order(statements):
    """A view can be created only after the views that it reads."""
    done = []
    with duckdb.connect() as trial:
        while waiting := [each for each in statements if each not in done]:
            before = len(done)
            for statement in waiting:
                try:
                    trial.execute(statement)
                except duckdb.CatalogException:
                    continue
                done.append(statement)
            assert len(done) > before, waiting
    return done
