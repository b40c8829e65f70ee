"""A database that plans each statement once. On a few rows, planning is half of the work."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING

import duckdb

from toolkit.db.gateway import Database

if TYPE_CHECKING:
    import pyarrow as pa

_MOST_PLANS = 500
_PLANNED = ("--", "select", "insert", "delete")  # a step opens with a comment


class Replaying(Database):
    """It changes settings of the whole database, so nothing else may use that meanwhile.

    A plan holds the values of variables as constants, so it is reused only under the same values.
    """

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        super().__init__(connection)
        self._plans: dict[tuple[object, ...], str] = {}  # the one used longest ago comes first
        self._numbers = count()
        self._variables: dict[str, str] = {}
        self._loans = 0
        self._is_replaying = False

    def replay(self, is_wanted: bool) -> None:
        """Reuse plans, on one thread; or go back to DuckDB's defaults, which suit many rows."""
        if is_wanted == self._is_replaying:
            return
        if is_wanted:
            # This pass would write into a plan what is true only of the present rows.
            self.execute("set disabled_optimizers = 'statistics_propagation'; set threads = 1")
        else:
            self.execute("reset disabled_optimizers; reset threads")
        self._is_replaying = is_wanted

    @contextmanager
    def variables(self, **variables: object) -> Iterator[None]:
        given = {name: repr(value) for name, value in variables.items() if value is not None}
        try:
            self._variables |= given
            with super().variables(**variables):
                yield
        finally:
            for name in given:
                self._variables.pop(name, None)

    @contextmanager
    def lend(self, name: str, rows: pa.Table) -> Iterator[None]:
        self._loans += 1
        try:
            with super().lend(name, rows):
                yield
        finally:
            self._loans -= 1

    def _run(self, statement: str, values: Sequence[object] = ()) -> duckdb.DuckDBPyConnection:
        if values or self._loans or not (self._is_replaying and statement.startswith(_PLANNED)):
            return super()._run(statement, values)
        key = statement, *sorted(self._variables.items())
        name = self._plans.pop(key, None) or self._planned(statement)
        self._plans[key] = name
        return super()._run(f"execute {name}")

    def _planned(self, statement: str) -> str:
        if len(self._plans) >= _MOST_PLANS:
            self.connection.execute(f"deallocate {self._plans.pop(next(iter(self._plans)))}")
        name = f"plan_{next(self._numbers)}"
        self.connection.execute(f"prepare {name} as {statement}")
        return name
