"""A step's rows, with the SQL that gives a reader the same rows in any DuckDB client."""

from __future__ import annotations

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from toolkit.db import steps
from toolkit.db.gateway import Database
from toolkit.result import Row


@dataclass(frozen=True)
class Query:
    """`rows` are those of the step that have the value in the column that `narrowing` names."""

    step: str
    variables: dict[str, object]
    rows: list[Row]
    narrowing: tuple[str, object] | None = None

    @classmethod
    def run(cls, db: Database, step: str, **variables: object) -> Query:
        return cls(step, variables, list(db.select(step, **variables)))

    @property
    def sql(self) -> str:
        """One finished statement that needs no parameter, variable or setting."""
        step = steps.step(self.step)
        body = _written_out(step, self.variables)
        if self.narrowing:
            column, value = self.narrowing
            body = f"select * from (\n{body}\n)\nwhere {column} is not distinct from "
            body += _literal(value)
        about = " ".join(step.header).partition("Parameters:")[0].strip()
        # A command line would take an opening `--` for an option.
        return textwrap.fill(f"/* {about} */", 100, subsequent_indent="   ") + f"\n{body};"

    def where(self, column: str, value: object) -> Query:
        """Only the rows with this value."""
        rows = [row for row in self.rows if row[column] == value]
        return replace(self, rows=rows, narrowing=(column, value))

    def by_task(self, tasks: Iterable[str | None]) -> dict[str | None, Query]:
        """What the step gives when its parameter `task` is set to each of these."""
        rows = grouped(self.rows, "task")
        return {
            task: replace(self, variables=self.variables | {"task": task or ""}, rows=rows[task])
            for task in tasks
        }


def grouped(rows: Iterable[Row], column: str) -> defaultdict[Any, list[Row]]:
    """The rows under each value of a column, in their order."""
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups


def _written_out(step: steps.Step, values: dict[str, object]) -> str:
    """The step's SELECT. Views get their schema, since a user's table may have a view's name."""
    literals = {key: _literal(value) for key, value in step.bound(values).items()}
    reads = steps.reads(step.name)
    body = re.sub(r" *-- noqa.*", "", step.sql.split("\n", len(step.header))[-1]).rstrip()
    body = re.sub(
        r"(?:(?<=\bfrom )|(?<=\bjoin ))\w+",
        lambda name: f"_views.{name[0]}" if f"_views.{name[0]}" in reads else name[0],
        body,
    )
    return re.sub(r"\$(\w+)", lambda found: literals[found[1]], body)


def _literal(value: object) -> str:
    if value is None:
        return "null"
    if isinstance(value, bool | int | float):
        return repr(value).lower()
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_literal, value))}]"
    # Browsers, clipboards and shells alter or act on characters such as a tab or a line end.
    quoted = str(value).replace("'", "''")
    spliced = "".join(c if c.isprintable() else f"' || chr({ord(c)}) || '" for c in quoted)
    return f"'{spliced}'" if spliced == quoted else f"('{spliced}')"
