"""Installs the views in `sql/views/`, with the comments that head each file.

A file's opening comment says what a row is; a line such as `-- gold: the label` describes a
column. `sql/views/store/` holds the internal views through which steps see their batch.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from itertools import takewhile
from pathlib import PurePosixPath

import duckdb

from toolkit import fingerprints
from toolkit.db.gateway import Database, sql_of, steps_in

_COLUMN_LINE = re.compile(r"([a-z_0-9]+): (.+)")
_SOURCE = re.compile(r"(?m)^[^-\n]*?\b(?:from|join) ([\w.]+)")
_SHARED_COLUMNS = {
    "system": "The system's name.",
    "dataset": "The dataset's name.",
    "pair_id": "The pair's id in its source.",
    "side": "Which side of the pair: text or hypothesis.",
}


@dataclass(frozen=True)
class _View:
    name: str
    query: str
    description: str
    columns: Mapping[str, str]


def are_current(db: Database) -> bool:
    """Whether the database has this release's views."""
    return db.installed("views") == _fingerprint()


def install(db: Database) -> None:
    """Create or replace every view."""
    with db.transaction():
        for view in _views():
            db.execute(f"create or replace view {view.name} as {view.query}")
            if view.name.startswith("main."):
                names = [row[0] for row in db.execute(f"describe {view.name}")]
                known = {**_SHARED_COLUMNS, **view.columns}
                comment(db, "view", view.name, view.description, {n: known[n] for n in names})
        db.mark_installed("views", _fingerprint())


def comment(db: Database, kind: str, name: str, text: str, columns: Mapping[str, str]) -> None:
    """Attach the toolkit's own descriptions to a table or view and its columns."""
    # `comment on` takes no parameters, so DuckDB renders the literals.
    literal = duckdb.ConstantExpression
    statements = [f"comment on {kind} {name} is {literal(text)}"]
    statements += [f'comment on column {name}."{c}" is {literal(d)}' for c, d in columns.items()]
    db.execute(";".join(statements))


@cache
def _views() -> tuple[_View, ...]:
    """Each after the views that it reads."""
    found = [_read("_store", step) for step in steps_in("views/store")]
    found += [_read("main", step) for step in steps_in("views")]
    views = {view.name: view for view in found}
    reads = {
        name: sorted(
            views.keys()
            & {table if "." in table else f"main.{table}" for table in _SOURCE.findall(view.query)}
            - {name}
        )
        for name, view in views.items()
    }
    return tuple(views[name] for name in TopologicalSorter(reads).static_order())


def _read(schema: str, step: str) -> _View:
    query = sql_of(step)
    header = [line[2:].strip() for line in takewhile(lambda s: s[:2] == "--", query.splitlines())]
    prose = takewhile(bool, header)
    columns = {m[1]: m[2] for m in map(_COLUMN_LINE.fullmatch, header) if m}
    return _View(f"{schema}.{_stem(step)}", query, " ".join(prose), columns)


def _stem(step: str) -> str:
    return PurePosixPath(step).name


@cache
def _fingerprint() -> str:
    return fingerprints.of_values([(view.name, view.query) for view in _views()], _SHARED_COLUMNS)
