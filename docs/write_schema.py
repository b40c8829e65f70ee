"""Writes docs/schema.md from the comments in a new database."""

import sys
from contextlib import closing
from itertools import groupby
from pathlib import Path

from toolkit.db import connection

_OPENING = """# Schema

`make schema-docs` writes this page from the comments in the database; edit those in `sql/views/`.
`toolkit info --views` prints the same columns.

These views and tables are public, and any DuckDB client reads them with no extension or import.
Each view also stands in the schema `_views`, for when a table or view of yours
[has its name](safety.md#your-own-tables-and-views). The schema `_store` holds the tables behind
them, which a migration may change.
"""
_COLUMNS = """
    with relations as (
        select view_oid as oid, comment from duckdb_views()
        union all
        select table_oid, comment from duckdb_tables()
    )
    select c.table_name, r.comment, c.column_name, lower(c.data_type), c.comment
    from duckdb_columns() as c join relations as r on c.table_oid = r.oid
    where c.schema_name = 'main' and not c.internal
    order by c.table_name, c.column_index
"""


def page() -> str:
    """The page's text."""
    db = connection.in_memory()
    with closing(db.connection):
        rows = db.execute(_COLUMNS)
    lines = [_OPENING]
    for (name, description), columns in groupby(rows, key=lambda row: row[:2]):
        lines += [f"## {name}\n", f"{description}\n", "| column | type | meaning |"]
        lines.append("| --- | --- | --- |")
        lines += [f"| `{column}` | {kind} | {meaning} |" for *_, column, kind, meaning in columns]
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(page(), encoding="utf-8")
