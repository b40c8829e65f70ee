"""Installs the views in `sql/views/` and the macros in `sql/macros/`.

The public views stand in the schema `_views`, where the toolkit reads them. Each has an alias in
`main`, unless a table or view of the user's has that name.

A file's opening comment says what a row is; a line such as `-- gold: the label` describes a column.
"""

import logging
import re
from collections.abc import Mapping
from functools import cache
from graphlib import TopologicalSorter
from itertools import takewhile

import duckdb

from toolkit import fingerprints
from toolkit.db import steps
from toolkit.db.gateway import Database

log = logging.getLogger(__name__)

_COLUMN_LINE = re.compile(r"([a-z_0-9]+): (.+)")
_SHARED_COLUMNS = {
    "system": "The system's name.",
    "dataset": "The dataset's name.",
    "pair_id": "The pair's id in its source.",
    "answer_id": "The answer's id in its file.",
    "side": "Which side of the pair: text or hypothesis.",
}


def public() -> list[str]:
    """The names of the public views."""
    return [name.rpartition("/")[2] for name in steps.steps_in("views")]


def are_current(db: Database) -> bool:
    """Whether the database has this release's views."""
    return db.installed("views") == _fingerprint()


def create(db: Database) -> None:
    """Create or replace every view and macro."""
    sources = steps.installed()
    reads = {name: sorted(steps.reads(s) & sources.keys() - {name}) for name, s in sources.items()}
    for name in TopologicalSorter(reads).static_order():
        sql = steps.step(sources[name]).sql
        is_macro = sources[name].startswith("macros/")
        db.execute(sql if is_macro else f"create or replace view {name} as {sql}")


def install(db: Database) -> None:
    """Create them with their descriptions and aliases."""
    with db.transaction():
        create(db)
        for name in public():
            _describe(db, f"_views.{name}", name)
        publish(db, anew=True)
        db.mark_installed("views", _fingerprint())


def publish(db: Database, *, anew: bool = False) -> None:
    """Give each public view its alias, and say once which names are the user's."""
    holders = {row["name"]: row for row in db.select("catalog/names") if row["name"] in public()}
    theirs = sorted(name for name, row in holders.items() if not row["is_alias"])
    with db.transaction():
        for name in public():
            if name not in theirs and (anew or name not in holders):
                db.execute(f"create or replace view main.{name} as select * from _views.{name}")
                _describe(db, f"main.{name}", name)
        if theirs != (told := (db.installed("names taken") or "").split()):
            for name in (name for name in theirs if name not in told):
                log.warning(
                    "Your %s %s keeps its name. The toolkit's view of that name is _views.%s.",
                    *(holders[name]["kind"], name, name),
                )
            db.mark_installed("names taken", " ".join(theirs))


def comment(db: Database, kind: str, name: str, text: str, columns: Mapping[str, str]) -> None:
    """Attach the toolkit's own descriptions to a table or view and its columns."""
    # `comment on` takes no parameters, so DuckDB renders the literals.
    literal = duckdb.ConstantExpression
    statements = [f"comment on {kind} {name} is {literal(text)}"]
    statements += [f'comment on column {name}."{c}" is {literal(d)}' for c, d in columns.items()]
    db.execute(";".join(statements))


def _describe(db: Database, view: str, name: str) -> None:
    header = steps.step(f"views/{name}").header
    known = _SHARED_COLUMNS | {m[1]: m[2] for m in map(_COLUMN_LINE.fullmatch, header) if m}
    columns = {column: known[column] for column, *_ in db.execute(f"describe {view}")}
    comment(db, "view", view, " ".join(takewhile(bool, header)), columns)


@cache
def _fingerprint() -> str:
    # Of the text, since the comments are installed too.
    texts = {name: steps.step(source).sql for name, source in steps.installed().items()}
    return fingerprints.of_values(texts, _SHARED_COLUMNS)
