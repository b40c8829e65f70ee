"""The files in `sql/`: what each declares, and what it reads.

A step is one SELECT, named by its path without the suffix. Its opening comment declares its
parameters, as in `-- Parameters: $system; optionally $slice`. Where it reads `temp.NAME`, that is
a working table: the rows of the step in the file `NAME.sql`, or rows that Python supplies.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, takewhile

from toolkit import assets

_TOKEN = re.compile(r"""--[^\n]*|/\*.*?\*/|'[^']*'|"[^"]*"|\$?[\w.]+|\S""", re.DOTALL)
_CTE = re.compile(r"(\w+) as (?:not )?(?:materialized )?\(")
_SCHEMAS = ("_store.", "_views.", "temp.", "main.")
_PARAMETER = re.compile(r"\$(\w+)")
# The folders whose files are installed in a database, each with its schema.
INSTALLED = {"views": "_views", "views/store": "_store", "macros": "_store"}


@dataclass(frozen=True)
class Step:
    """A file of SQL. `code` is its words alone, so comments and layout are no part of it."""

    name: str
    sql: str
    header: tuple[str, ...]
    code: tuple[str, ...]
    required: frozenset[str]
    optional: frozenset[str]

    @property
    def stem(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def parameters(self) -> frozenset[str]:
        return self.required | self.optional

    def bound(self, values: Mapping[str, object]) -> dict[str, object]:
        """A value for each parameter. An optional one that is not given is null."""
        if faults := (self.required - values.keys()) | (values.keys() - self.parameters):
            raise TypeError(f"The step {self.name} lacks, or does not declare, {sorted(faults)}.")
        return dict.fromkeys(self.optional) | dict(values)


@cache
def step(name: str) -> Step:
    """The step of this name."""
    sql = (assets.SQL / f"{name}.sql").read_text(encoding="utf-8")
    header = [line[2:].strip() for line in takewhile(lambda s: s[:2] == "--", sql.splitlines())]
    required, _, optional = " ".join(header).partition("Parameters:")[2].partition("optionally")
    return Step(
        name,
        sql,
        tuple(header),
        tuple(word for word in _TOKEN.findall(sql) if not word.startswith(("--", "/*"))),
        frozenset(_PARAMETER.findall(required)),
        frozenset(_PARAMETER.findall(optional)),
    )


@cache
def steps_in(folder: str) -> tuple[str, ...]:
    """The steps in one folder of `sql/`, by name."""
    return tuple(f"{folder}/{path.stem}" for path in sorted((assets.SQL / folder).glob("*.sql")))


@cache
def installed() -> dict[str, str]:
    """The step behind each view and macro, by that one's qualified name."""
    return {
        f"{schema}.{name.rpartition('/')[2]}": name
        for folder, schema in INSTALLED.items()
        for name in steps_in(folder)
    }


@cache
def reads(name: str) -> frozenset[str]:
    """The tables, views and macros that a step names, each with its schema."""
    code = step(name).code
    own = set(_CTE.findall(" ".join(code)))
    views = {f"_views.{b}" for a, b in pairwise(code) if a in ("from", "join") and b not in own}
    qualified = {word for word in code if word.startswith(_SCHEMAS)}
    return frozenset(qualified | (views & installed().keys()))


def source_of(relation: str) -> str | None:
    """The step that makes a view, macro or working table. None for a table of any other origin."""
    schema, _, stem = relation.partition(".")
    return _working_step(stem) if schema == "temp" else installed().get(relation)


def behind(names: Iterable[str]) -> list[str]:
    """These steps, and the steps of all the views, macros and working tables that they read."""
    found = list(dict.fromkeys(names))
    for name in found:
        sources = filter(None, map(source_of, sorted(reads(name))))
        found += [source for source in sources if source not in found]
    return found


@cache
def _working_step(stem: str) -> str | None:
    names = [name for name in _uninstalled() if name.endswith(f"/{stem}")]
    if len(names) > 1:
        raise ValueError(f"temp.{stem} could be any of {names}.")
    return next(iter(names), None)


@cache
def _uninstalled() -> list[str]:
    paths = (path.relative_to(assets.SQL).with_suffix("") for path in assets.SQL.rglob("*.sql"))
    return [path.as_posix() for path in paths if path.parent.as_posix() not in INSTALLED]
