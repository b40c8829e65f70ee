"""Makes a deletion real. DuckDB only marks deleted rows, so the file is written anew."""

from graphlib import TopologicalSorter
from pathlib import Path

import duckdb

from toolkit.db.gateway import Database

_PART = "erasure"
_COPY = "toolkit_copy"


def request(db: Database) -> None:
    """Note, with a deletion of the user's text, that its bytes have to go. That outlasts a kill."""
    db.mark_installed(_PART, "due")


def is_due(db: Database) -> bool:
    return db.installed(_PART) is not None


def copy(db: Database, draft: Path) -> None:
    """Write all that the database still holds, the user's own objects too, into a new file."""
    tables = {row["name"]: row for row in db.select("catalog/copied_tables")}
    name = db.value("select current_database()").replace('"', '""')
    db.execute(f"attach {duckdb.ConstantExpression(str(draft))} as {_COPY}")
    try:
        # Copying the rows in this same statement would fail on a user's foreign keys.
        db.execute(f'copy from database "{name}" to {_COPY} (schema)')
        for table in TopologicalSorter({n: tables[n]["parents"] for n in tables}).static_order():
            columns = tables[table]["columns"]
            old = f'"{name}".{table}'
            insertion = f"insert into {_COPY}.{table} ({columns}) select {columns} from {old}"
            if not tables[table]["refers_to_itself"]:
                db.execute(insertion)
                continue
            # A key cannot refer to a row of the same statement.
            for (row,) in db.execute(f"select rowid from {old} order by rowid"):
                db.execute(f"{insertion} where rowid = ?", row)
        db.execute(f"delete from {_COPY}._store.state where part = ?", _PART)
        db.execute(f"checkpoint {_COPY}")
    finally:
        db.execute(f"detach {_COPY}")
