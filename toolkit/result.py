"""Rows as the API returns them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any, ClassVar, overload

from toolkit.errors import ToolkitError

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

Row = dict[str, Any]
# The short names of metrics in tables, by which a user may name them too.
HEADINGS = {"average_precision": "ap", "accuracy_two_way": "two_way"}
_PREVIEW_ROWS = 25


class Result(Sequence[Row]):
    """A table held in memory: a sequence of dicts that converts to Arrow or pandas."""

    def __init__(self, table: pa.Table) -> None:
        self._table = table.rename_columns(_distinct(table.column_names))

    @classmethod
    def of(cls, rows: Sequence[Row]) -> Result:
        """A result made of dicts that share their keys."""
        import pyarrow as pa

        return cls(pa.Table.from_pylist(list(rows)))

    @property
    def columns(self) -> list[str]:
        """The column names. One that a query repeats is numbered: `label`, `label_1`."""
        return list(self._table.column_names)

    def to_arrow(self) -> pa.Table:
        """The rows as a `pyarrow.Table`."""
        return self._table

    def to_pandas(self) -> pd.DataFrame:
        """The rows as a `pandas.DataFrame`."""
        try:
            return self._table.to_pandas()
        except ImportError as error:
            raise ToolkitError("pandas is not installed. Run `pip install pandas`.") from error

    def __len__(self) -> int:
        return int(self._table.num_rows)

    def __iter__(self) -> Iterator[Row]:
        for batch in self._table.to_batches(max_chunksize=8192):
            try:
                rows = batch.to_pylist()
            except (OverflowError, ValueError):
                columns = zip(*map(_values, batch.columns), strict=True)
                rows = [dict(zip(batch.schema.names, row, strict=True)) for row in columns]
            yield from rows

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Result: ...
    def __getitem__(self, index: int | slice) -> Row | Result:
        if isinstance(index, slice):
            return Result(self._table[index])
        return next(iter(Result(self._table.slice(range(len(self))[index], 1))))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and bool(self._table.equals(other._table))

    def __repr__(self) -> str:
        lines = [self.columns, *self._preview()]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        table = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        return "\n".join([*table, f"({len(self):,} rows)"])

    def _repr_html_(self) -> str:
        def line(cells: list[str], tag: str) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        body = "".join(line(cells, "td") for cells in self._preview())
        return f"<table>{line(self.columns, 'th')}{body}</table><p>{len(self):,} rows</p>"

    def _preview(self) -> list[list[str]]:
        return [[shown(value) for value in row.values()] for row in self[:_PREVIEW_ROWS]]


class PlainResult(Result):
    """Rows of plain values, which become an Arrow table only if that is asked for.

    Importing Arrow takes longer than a small query does.
    """

    TYPES: ClassVar = {
        "BOOLEAN": "bool",
        "INTEGER": "int32",
        "BIGINT": "int64",
        "DOUBLE": "float64",
        "VARCHAR": "string",
    }

    def __init__(
        self, names: Sequence[str], types: Sequence[str], rows: list[tuple[Any, ...]]
    ) -> None:
        self._names, self._types, self._rows = _distinct(names), types, rows

    @property
    def columns(self) -> list[str]:
        return list(self._names)

    @cached_property
    def _table(self) -> pa.Table:
        import pyarrow as pa

        columns = [[row[index] for row in self._rows] for index in range(len(self._names))]
        typed = [
            pa.array(c, self.TYPES[kind]) for c, kind in zip(columns, self._types, strict=True)
        ]
        return pa.table(typed, names=self._names)

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Row]:
        return (dict(zip(self._names, row, strict=True)) for row in self._rows)


def shown(value: object) -> str:
    """A value as a table shows it to a person."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.4f}" if value == 0 or abs(value) >= 0.00005 else f"{value:.1e}"
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if hasattr(value, "nanoseconds") and isinstance(value, tuple):  # Arrow's interval
        months, days, nanoseconds = value
        return f"P{months}M{days}DT{f'{nanoseconds / 1e9:f}'.rstrip('0').rstrip('.')}S"
    return str(value)


def _values(column: pa.Array) -> list[Any]:
    """Python's values; as text if it cannot hold one, such as a date after the year 9999."""
    try:
        return list(column.to_pylist())
    except (OverflowError, ValueError):
        return list(column.cast("string").to_pylist())


def _distinct(names: Sequence[str]) -> list[str]:
    distinct: list[str] = []
    for name in names:
        candidate, number = name, 0
        while candidate in distinct or (number and candidate in names):
            number += 1
            candidate = f"{name}_{number}"
        distinct.append(candidate)
    return distinct
