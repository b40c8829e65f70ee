"""Makes Ctrl-C stop DuckDB's query."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

import duckdb

if TYPE_CHECKING:
    import pyarrow as pa


@contextmanager
def stoppable(connection: duckdb.DuckDBPyConnection) -> Iterator[None]:
    """End the running query when the block fails. It goes inside whatever cleans up with SQL.

    Ctrl-C only ends Python's wait for a query. DuckDB's threads go on with it, and the next
    statement, rollback or close would wait for them.
    """
    try:
        yield
    except BaseException as error:
        with suppress(duckdb.ConnectionException):  # it is closed already
            connection.interrupt()
        original = getattr(error, "orig", error)  # SQLAlchemy wraps it
        if isinstance(original, duckdb.InterruptException) or str(original) == "Query interrupted":
            raise KeyboardInterrupt from error
        raise


def begin(
    connection: duckdb.DuckDBPyConnection,
    query: str | duckdb.Statement,
    values: Mapping[str, Any] | Sequence[Any],
) -> duckdb.DuckDBPyConnection:
    """Begin a query. DuckDB imports pandas to bind a value, and loses a Ctrl-C meanwhile."""
    if values:
        _import_pandas()
    return connection.execute(query, values)


def arrow_rows(connection: duckdb.DuckDBPyConnection) -> pa.Table:
    """The rows of the query just begun. DuckDB is deaf to Ctrl-C here, so another thread asks."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as thread, stoppable(connection):
        return thread.submit(connection.to_arrow_table).result()


@cache
def _import_pandas() -> None:
    with suppress(Exception):  # DuckDB does without one that is missing or broken
        import_module("pandas")
