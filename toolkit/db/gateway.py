"""The one way in which SQL reaches a database.

A step is a file in `sql/` that holds one SELECT, named by its path without the suffix. It reads
its parameters with `getvariable`, so the same file also runs in the DuckDB shell. Values are
always bound; only the toolkit's table, variable and file names are formatted into a statement.
"""

from __future__ import annotations

import glob
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from toolkit import assets
from toolkit.errors import ToolkitError
from toolkit.result import Result

if TYPE_CHECKING:
    import pyarrow as pa


@cache
def sql_of(step: str) -> str:
    """The text of a step."""
    return (assets.SQL / f"{step}.sql").read_text(encoding="utf-8")


@cache
def steps_in(folder: str) -> tuple[str, ...]:
    """The steps in one folder of `sql/`, by name."""
    return tuple(f"{folder}/{path.stem}" for path in sorted((assets.SQL / folder).glob("*.sql")))


class Database:
    """An open toolkit database."""

    def __init__(
        self, connection: duckdb.DuckDBPyConnection, *, in_transaction: bool = False
    ) -> None:
        self.connection = connection
        self._in_transaction = in_transaction

    def select(self, step: str, **variables: object) -> Result:
        """The rows of a step."""
        with self.variables(**variables), _named(step):
            return Result(self._run(sql_of(step)).to_arrow_table())

    def insert(self, table: str, step: str, **constants: object) -> int:
        """Add a step's rows to a stored table, with `constants` as further columns."""
        with _named(step):
            return self._insert(table, f"({sql_of(step)})", constants)

    def insert_all(self, table: str, steps: Sequence[str], column: str, **constants: object) -> int:
        """Add the rows of several steps, with the name of each row's file in `column`.

        In one statement, DuckDB computes once what the steps have in common.
        """
        names = (step.rpartition("/")[2] for step in steps)
        source = " union all by name ".join(
            f"select *, '{name}' as {column} from ({sql_of(step)})"
            for name, step in zip(names, steps, strict=True)
        )
        with _named(", ".join(steps)):
            return self._insert(table, f"({source})", constants)

    def append(self, table: str, rows: pa.Table, **constants: object) -> None:
        """Add Arrow rows to a stored table, with `constants` as further columns."""
        with self.lend("incoming", rows), _named(f"insert into {table}"):
            self._insert(table, "incoming", constants)

    def _insert(self, table: str, source: str, constants: dict[str, object]) -> int:
        columns = "".join(f", getvariable('column_{name}') as {name}" for name in constants)
        statement = f"insert into _store.{table} by name select *{columns} from {source}"
        with self.variables(**{f"column_{name}": value for name, value in constants.items()}):
            return int(self._run(statement).fetchall()[0][0])

    def _run(self, statement: str, values: Sequence[object] = ()) -> duckdb.DuckDBPyConnection:
        return self.connection.execute(statement, values)

    def append_parquet(self, table: str, path: Path) -> None:
        """Add a Parquet file's rows to a stored table."""
        statement = (
            f"insert into _store.{table} by name from read_parquet(?, hive_partitioning = 0)"
        )
        self.execute(statement, glob.escape(str(path)))

    def execute(self, statement: str, *values: object) -> list[tuple[Any, ...]]:
        """Run one statement of bookkeeping, binding `values` to its question marks."""
        with _named(" ".join(statement.split()[:3])):
            return self._run(statement, values).fetchall()

    def table(self, query: str, *values: object) -> pa.Table:
        """The rows of one query of bookkeeping, as Arrow."""
        with _named(" ".join(query.split()[:3])):
            return self._run(query, values).to_arrow_table()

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

    def mark_installed(self, part: str, fingerprint: str) -> None:
        """Record what `installed` will report."""
        self.execute("delete from _store.state where part = ?", part)
        self.execute("insert into _store.state values (?, ?)", part, fingerprint)

    @contextmanager
    def lend(self, name: str, rows: pa.Table) -> Iterator[None]:
        """Let statements read Arrow rows as the table `name`."""
        self.connection.register(name, rows)
        try:
            yield
        finally:
            with suppress(duckdb.Error):  # an aborted transaction refuses even this
                self.connection.unregister(name)

    @contextmanager
    def variables(self, **variables: object) -> Iterator[None]:
        """Set what `getvariable` returns. None leaves a variable unset."""
        given = {name: value for name, value in variables.items() if value is not None}
        try:
            for name, value in given.items():
                self.execute(f"set variable {name} = ?", value)
            yield
        finally:
            for name in given:
                with suppress(duckdb.Error):
                    self.connection.execute(f"reset variable {name}")

    @contextmanager
    def transaction(self, *, keep: bool = True) -> Iterator[None]:
        """Do all of a block or none of it. A transaction inside another is part of it."""
        if self._in_transaction:
            yield
            return
        self.execute("begin")
        self._in_transaction = True
        try:
            yield
            self.execute("commit" if keep else "rollback")
        except BaseException:
            with suppress(duckdb.Error):
                self.connection.rollback()
            raise
        finally:
            self._in_transaction = False


def cause_of(error: Exception) -> str:
    """A failure in one line. Raises KeyboardInterrupt if it is a Ctrl-C that DuckDB took."""
    original = getattr(error, "orig", error)  # SQLAlchemy wraps it
    if isinstance(original, duckdb.InterruptException) or str(original) == "Query interrupted":
        raise KeyboardInterrupt from error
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
