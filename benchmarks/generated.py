"""Large databases made from a small one, by copying its rows under new ids."""

from collections.abc import Collection
from pathlib import Path

from toolkit.db import catalog, connection

NAME = "generated"
_KEYS = ("pair_key", "parse_id", "text_id")


def multiply(path: Path, copies: int, *, without: Collection[str] = ()) -> None:
    """Make one dataset or corpus `copies` times as large, each with texts and parses of its own.

    Copied postings would be out of order, so `search` finds no copy until it is indexed again.
    """
    own = {
        "texts": {"text": "text || ' (generated ' || copy || ')'"},
        "sentences": {"document": "document || '/' || copy"},
        "pairs": {
            "pair_id": "pair_id || '-' || copy",
            "meta": "json_object('genre', 'genre ' || copy % 10, 'copy', copy)",
        },
    }
    with connection.writing(path) as db:
        db.execute("update _store.datasets set name = ?", NAME)
        homes = zip(_KEYS, ("pairs", "parses", "texts"), strict=True)
        strides = {key: db.next_id(table, key) - 1 for key, table in homes}
        strides["hypothesis_id"] = strides["text_id"]
        own["pairs"]["position"] = f"position + copy * {strides['pair_key']}"
        holders = {key: catalog.tables_with(db, key) for key in strides}
        for table in sorted(
            {table for key in _KEYS for table in holders[key]} - {*without, "postings"}
        ):
            ids = {
                k: f"{k} + copy * {stride}" for k, stride in strides.items() if table in holders[k]
            }
            replaced = ", ".join(f"{v} as {k}" for k, v in (ids | own.get(table, {})).items())
            db.execute(f"create or replace temp table original as from _store.{table}")
            for first in range(1, copies, 50):
                db.execute(
                    f"insert into _store.{table} select t.* replace ({replaced}) "
                    "from original as t, range(?, ?) as copies (copy) order by copy",
                    *(first, min(first + 50, copies)),
                )
