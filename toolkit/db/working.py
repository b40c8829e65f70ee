"""A batch of work: the steps of one recipe on some rows, with working tables that are temporary."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from toolkit.db import steps
from toolkit.db.gateway import Database
from toolkit.db.recipes import Recipe
from toolkit.errors import ToolkitError
from toolkit.result import Result

if TYPE_CHECKING:
    import pyarrow as pa


@dataclass
class Batch:
    """Runs steps, and first makes each working table that they read.

    `scope` says which rows the batch is, and is bound to the steps that declare a parameter of the
    same name. `constants` are added as columns to whatever is stored.
    """

    db: Database
    recipe: Recipe
    scope: Mapping[str, object]
    constants: Mapping[str, object] = field(default_factory=dict)
    made: set[str] = field(default_factory=set)

    def select(self, step: str, **values: object) -> Result:
        """The rows of a step."""
        return self.db.select(step, **self._ready(step, values))

    def make(self, step: str, **values: object) -> None:
        """Make the working table of a step that has parameters beyond the scope."""
        found = steps.step(step)
        self._create(found.stem, found.sql, found.bound(self._ready(step, values)), step)

    def gather(self, table: str, names: Sequence[str]) -> None:
        """Make a working table of the rows of several steps, each with its `file`'s name."""
        parts = [steps.step(name) for name in names]
        values = {k: v for part in parts for k, v in part.bound(self._ready(part.name, {})).items()}
        query = " union all by name ".join(
            f"select *, '{part.stem}' as file from ({part.sql})" for part in parts
        )
        self._create(table, query, values, ", ".join(names))

    def put(self, table: str, rows: pa.Table) -> None:
        """Make a working table of rows from Python."""
        with self.db.lend("incoming", rows):
            self._create(table, "from incoming", {}, table)

    def keep(self, table: str, working_table: str) -> None:
        """Add a working table's rows to a stored table."""
        self.db.insert_from(table, f"from temp.{working_table}", {}, self.constants, working_table)
        self._forget_readers_of(f"_store.{table}")

    def store(self, table: str, step: str, **values: object) -> int:
        """Add a step's rows to a stored table, and count them."""
        found = steps.step(step)
        bound = found.bound(self._ready(step, values))
        count = self.db.insert_from(table, found.sql, bound, self.constants, step)
        self._forget_readers_of(f"_store.{table}")
        return count

    def append(self, table: str, rows: pa.Table) -> None:
        """Add rows from Python to a stored table."""
        self.db.append(table, rows, **self.constants)
        self._forget_readers_of(f"_store.{table}")

    def drop(self, table: str) -> None:
        """Drop a working table, and those that were made from it."""
        if table in self.made:
            self.made.remove(table)
            self.db.execute(f"drop table if exists temp.{table}")
            self._forget_readers_of(f"temp.{table}")

    def _ready(self, step: str, values: Mapping[str, object]) -> dict[str, object]:
        if step not in self.recipe.all_steps:
            raise LookupError(f"The recipe does not declare the step {step}.")
        for relation in sorted(steps.reads(step)):
            schema, _, table = relation.partition(".")
            if schema == "temp" and table not in self.made:
                if (source := steps.source_of(relation)) is None:
                    raise LookupError(f"The step {step} reads {relation}, which nothing has made.")
                self.make(source)
        declared = steps.step(step).parameters
        return {name: value for name, value in self.scope.items() if name in declared} | {**values}

    def _create(self, table: str, query: str, values: Mapping[str, object], title: str) -> None:
        self.drop(table)
        self.db.run(f"create or replace temp table {table} as {query}", values, title)
        self.made.add(table)

    def _forget_readers_of(self, relation: str) -> None:
        for table in sorted(self.made):
            source = steps.source_of(f"temp.{table}")
            if source and relation in steps.reads(source):
                self.drop(table)


@contextmanager
def batch(
    db: Database, recipe: Recipe, scope: Mapping[str, object], **constants: object
) -> Iterator[Batch]:
    """A batch whose working tables last as long as the block."""
    work = Batch(db, recipe, scope, constants)
    try:
        yield work
    finally:
        with suppress(ToolkitError):  # an aborted transaction takes its tables with it
            for table in sorted(work.made):
                db.execute(f"drop table if exists temp.{table}")
