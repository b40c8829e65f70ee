"""Questions on 100,000 generated pairs: copies of RTE-1's test rows, each with texts of its own."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.measure import Measurement
from toolkit import Workspace
from toolkit.db import adhoc, catalog, connection

_NAME = "generated"
_COPIES = 125
_ROUNDS = 3
_SYSTEMS = ("dep", "graph")
_KEYS = ("pair_key", "parse_id", "text_id")
_STRIDE = 10_000  # above every id in the original


def run(folder: Path) -> Iterator[Measurement]:
    """Each figure is the median time of a call of the API, which opens the file anew."""
    workspace = Workspace(folder / "generated.duckdb")
    workspace.build_db("rte1_test", systems=_SYSTEMS)
    _multiply(workspace.path)
    pairs = workspace.sql("select count(*) as n from pairs")[0]["n"]
    questions = [
        ("eval", 1, partial(workspace.eval, "graph")),
        *(
            (f"query {name}", 1, partial(workspace.sql, saved=name))
            for name in adhoc.saved_queries()
        ),
        ("discover", 10, partial(workspace.discover_slices, "dep")),
        ("discover versus", 10, partial(workspace.discover_slices, "dep", versus="graph")),
    ]
    for title, target, question in questions:
        yield Measurement(title, _seconds(question), target, " s", f"{pairs:,} generated pairs")


def _multiply(path: Path) -> None:
    """Copy every row that belongs to a pair, a parse or a text, under new ids."""
    changes = {key: f"{key} + copy * {_STRIDE}" for key in (*_KEYS, "hypothesis_id")}
    own = {
        "texts": {"text": "text || ' (generated ' || copy || ')'"},
        "pairs": {
            "pair_id": "pair_id || '-' || copy",
            "position": f"position + copy * {_STRIDE}",
            "meta": "json_object('genre', 'genre ' || copy % 10, 'copy', copy)",
        },
    }
    with connection.writing(path) as db, db.transaction():
        db.execute("update _store.datasets set name = ?", _NAME)
        holders = {key: catalog.tables_with(db, key) for key in changes}
        for table in sorted({table for key in _KEYS for table in holders[key]}):
            ids = {key: value for key, value in changes.items() if table in holders[key]}
            replaced = ", ".join(f"{v} as {k}" for k, v in (ids | own.get(table, {})).items())
            db.execute(
                f"insert into _store.{table} select t.* replace ({replaced}) "
                f"from _store.{table} as t, range(1, {_COPIES}) as copies (copy) order by copy"
            )


def _seconds(question: Callable[[], object]) -> float:
    times = []
    for _ in range(_ROUNDS):
        started = time.perf_counter()
        question()
        times.append(time.perf_counter() - started)
    return median(times)
