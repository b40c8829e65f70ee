"""Keeps work within the memory limit where spilling to disk is not enough."""

import logging
from collections.abc import Callable

import duckdb

from toolkit.db.gateway import Database
from toolkit.db.interruption import begin
from toolkit.errors import ToolkitError, UsageError

log = logging.getLogger(__name__)

_BYTES_PER_THREAD = 120_000_000  # each holds buffers that cannot spill
_SMALLEST_BATCH = 50


def limit(connection: duckdb.DuckDBPyConnection, size: str) -> None:
    """Set the limit, and use no more threads than it has room for."""
    try:
        begin(connection, "set memory_limit = ?", [size])
        ((threads, room),) = connection.execute(
            "select current_setting('threads'), "
            "try(parse_formatted_bytes(current_setting('memory_limit')))"
        ).fetchall()
        if room is not None and room < threads * _BYTES_PER_THREAD:
            connection.execute("set threads = ?", [max(room // _BYTES_PER_THREAD, 1)])
    except duckdb.Error as error:
        raise UsageError(f"The memory limit is {size!r}. Give a size such as 2GB.") from error


def shrinking(db: Database, batch_size: int, work: Callable[[int], None]) -> None:
    """Do `work` with this batch size, and again with smaller ones while memory runs out."""
    while True:
        try:
            return work(batch_size)
        except ToolkitError as error:
            is_full = isinstance(error.__cause__, duckdb.OutOfMemoryException)
            if not is_full or batch_size <= _SMALLEST_BATCH or _is_aborted(db):
                raise
        batch_size = max(batch_size // 4, _SMALLEST_BATCH)
        log.info("Memory ran out; trying again in batches of %s.", f"{batch_size:,}")


def _is_aborted(db: Database) -> bool:
    """Whether the failure undid a transaction that the caller began."""
    try:
        db.connection.execute("select 1")
    except duckdb.Error:
        return True
    return False
