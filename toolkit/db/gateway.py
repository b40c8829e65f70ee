"""The one way in which SQL reaches a database.

Values are always bound, to the one statement that takes them. Only the toolkit's own table and
column names are formatted into a statement.
"""

from __future__ import annotations

import glob
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from toolkit.db import steps
from toolkit.db.interruption import arrow_rows, begin, stoppable
from toolkit.errors import ToolkitError
from toolkit.result import Result

if TYPE_CHECKING:
    import pyarrow as pa


class Database:
    """An open toolkit database. A guest shares the file, and its settings, with the user."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, *, is_guest: bool = False) -> None:
        self.connection = connection
        self.is_guest = is_guest
        self._in_transaction = False

    def select(self, step: str, **values: object) -> Result:
        """The rows of a step."""
        found = steps.step(step)
        with _named(step), stoppable(self.connection):
            return Result(arrow_rows(begin(self.connection, found.sql, found.bound(values))))

    def insert(self, table: str, step: str, **values: object) -> int:
        """Add a step's rows to a stored table, and count them."""
        found = steps.step(step)
        return self.insert_from(table, found.sql, found.bound(values), {}, step)

    def append(self, table: str, rows: pa.Table, **constants: object) -> None:
        """Add Arrow rows to a stored table, with `constants` as further columns."""
        if len(rows):
            with self.lend("incoming", rows):
                self.insert_from(table, "from incoming", {}, constants, f"insert into {table}")

    def insert_from(
        self,
        table: str,
        query: str,
        values: Mapping[str, object],
        constants: Mapping[str, object],
        title: str,
    ) -> int:
        """Add a query's rows to a stored table, with `constants` as further columns."""
        columns = "".join(f", $column_{name} as {name}" for name in constants)
        bound = {**values, **{f"column_{name}": value for name, value in constants.items()}}
        statement = f"insert into _store.{table} by name select *{columns} from ({query})"
        return int(self.run(statement, bound, title)[0][0])

    def run(
        self, statement: str, values: Mapping[str, object] | Sequence[object], title: str
    ) -> list[tuple[Any, ...]]:
        """Run one statement, which a failure's message calls `title`."""
        with _named(title), stoppable(self.connection):
            return begin(self.connection, statement, values).fetchall()

    def append_parquet(self, table: str, path: Path) -> None:
        """Add a Parquet file's rows to a stored table."""
        statement = (
            f"insert into _store.{table} by name from read_parquet(?, hive_partitioning = 0)"
        )
        self.execute(statement, glob.escape(str(path)))

    def execute(self, statement: str, *values: object) -> list[tuple[Any, ...]]:
        """Run one statement of bookkeeping, binding `values` to its question marks."""
        return self.run(statement, values, " ".join(statement.split()[:3]))

    def table(self, query: str, *values: object) -> pa.Table:
        """The rows of one query of bookkeeping, as Arrow."""
        with _named(" ".join(query.split()[:3])), stoppable(self.connection):
            return arrow_rows(begin(self.connection, query, values))

    def value(self, query: str, *values: object) -> Any:
        """The first value of a query's first row, or None."""
        rows = self.execute(query, *values)
        return rows[0][0] if rows else None

    def next_id(self, table: str, column: str) -> int:
        """One more than a stored table's highest id."""
        return int(self.value(f"select coalesce(max({column}), 0) + 1 from _store.{table}"))

    def installed(self, part: str) -> str | None:
        """The fingerprint of a part that is installed whole, such as the lexicon."""
        return dict(self.execute("select part, fingerprint from _store.state")).get(part)

    def mark_installed(self, part: str, fingerprint: str | None) -> None:
        """Record what `installed` will report."""
        self.execute("delete from _store.state where part = ?", part)
        if fingerprint is not None:
            self.execute("insert into _store.state values (?, ?)", part, fingerprint)

    @contextmanager
    def lend(self, name: str, rows: pa.Table) -> Iterator[None]:
        """Let statements read Arrow rows as the table `name`."""
        self.connection.register(name, rows)
        try:
            with stoppable(self.connection):
                yield
        finally:
            with suppress(duckdb.Error):  # an aborted transaction refuses even this
                self.connection.unregister(name)

    @contextmanager
    def as_user(self) -> Iterator[None]:
        """Let names mean what they do in any client. Otherwise the toolkit's views come first."""
        self.execute("reset search_path")
        try:
            with stoppable(self.connection):
                yield
        finally:
            with suppress(ToolkitError):
                self.prefer_own_views()

    def prefer_own_views(self) -> None:
        """Let a step's `predictions` mean the toolkit's view, whatever else has that name."""
        self.execute("set search_path = '_views'")

    @contextmanager
    def transaction(self, *, keep: bool = True) -> Iterator[None]:
        """Do all of a block or none of it. A transaction inside another is part of it."""
        if self._in_transaction:
            yield
            return
        self.execute("begin")
        self._in_transaction = True
        try:
            with stoppable(self.connection):
                yield
            self.execute("commit" if keep else "rollback")
        except BaseException:
            with suppress(duckdb.Error):
                self.connection.rollback()
            raise
        finally:
            self._in_transaction = False


def cause_of(error: Exception) -> str:
    """A failure in one line."""
    original = getattr(error, "orig", error)  # SQLAlchemy wraps it
    return str(original).strip().partition("\n")[0].rstrip(".")


def is_disk_full(error: Exception) -> bool:
    """Whether a write failed for lack of room, which DuckDB tells only in words."""
    signs = ("No space left", "File too large", "quota exceeded", "not enough space")
    return any(sign in str(error) for sign in signs)


@contextmanager
def _named(step: str) -> Iterator[None]:
    try:
        yield
    except (duckdb.Error, RuntimeError) as error:
        if is_disk_full(error):
            remedy = "Free some disk space and run the command again; it will resume."
        elif isinstance(error, duckdb.OutOfMemoryException):
            remedy = "Give a higher --memory-limit and run the command again."
        else:
            remedy = "If the database is damaged, restore a copy of it or build a new one."
        raise ToolkitError(f"The step '{step}' failed: {cause_of(error)}. {remedy}") from error
