"""Data in memory: an Arrow table, a data frame, an array or dicts."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import pyarrow as pa

from toolkit.readers import labels
from toolkit.readers.formats.grid import Header
from toolkit.readers.formats.json_values import BARE_VALUE
from toolkit.readers.records import Record, Table, Unreadable

_BATCH_ROWS = 512


def read(data: Any) -> Table:
    """The rows of a Python object."""
    if hasattr(data, "to_arrow"):  # a Result, or a Polars frame
        data = data.to_arrow()
    elif hasattr(data, "features") and hasattr(data, "with_format"):  # a Hugging Face dataset
        names = {name: getattr(kind, "names", None) for name, kind in data.features.items()}
        return Table("dataset", records(data), "row", _of_labels(names))
    if isinstance(data, pa.RecordBatch):
        data = pa.Table.from_batches([data])
    if isinstance(data, pa.Table):
        rows = (row for batch in data.to_batches(_BATCH_ROWS) for row in batch_rows(batch))
        return Table("Arrow table", records(rows), "row", class_names(data.schema))
    if hasattr(data, "itertuples"):
        return Table("data frame", records(_frame_rows(data)), "row")
    if isinstance(data, Mapping):
        return Table("dicts", records(by_row(data)), "row")
    if hasattr(data, "dtype") and getattr(data, "ndim", 0) > 0:
        return Table("array", records(_array_rows(data)), "row")
    if not isinstance(data, Iterable) or isinstance(data, bytes):
        raise Unreadable("holds no rows. Give a path, a data frame, an Arrow table or dicts.")
    return Table("dicts", records(_python(data)), "row")


def batch_rows(batch: pa.RecordBatch) -> Iterator[object]:
    """The rows of an Arrow batch, as dicts."""
    columns = [column.to_pylist() for column in batch.columns]
    return named(batch.schema.names, zip(*columns, strict=True))


def _array_rows(array: Any) -> Iterator[object]:
    if getattr(array.dtype, "kind", None) == "S":
        array = array.astype(str)
    starts = range(0, len(array), _BATCH_ROWS)
    by_position = getattr(array, "iloc", array)
    rows = (row for n in starts for row in _python(by_position[n : n + _BATCH_ROWS]))
    names = getattr(array.dtype, "names", None)
    return named(names, rows) if names and array.ndim == 1 else rows


def _frame_rows(frame: Any) -> Iterator[object]:
    if levels := [name for name in frame.index.names if name and name not in frame.columns]:
        frame = frame.reset_index(levels)
    cells = frame.astype(object).where(frame.notna(), None)
    return named(list(frame.columns), cells.itertuples(index=False, name=None))


def named(names: Sequence[object], rows: Iterable[Sequence[object]]) -> Iterator[object]:
    """Rows as dicts, in which no column hides another of the same name."""
    distinct = Header([name or f"column_{n}" for n, name in enumerate(names, 1)]).names
    return (dict(zip(distinct, row, strict=False)) for row in rows)


def by_row(data: Mapping[str, Any]) -> Iterable[object]:
    """The rows of a dict of columns. Any other dict is one row."""
    columns = {name: _python(each) for name, each in data.items()}
    if not all(isinstance(each, list | tuple) for each in columns.values()):
        return [columns]
    if len({len(each) for each in columns.values()}) > 1:
        raise Unreadable("has columns of different lengths. Give each a value for every row.")
    return (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))


def records(rows: Iterable[object]) -> Iterator[Record]:
    """Dicts or bare values, numbered from 1."""
    for number, row in enumerate(rows, 1):
        fields = row if isinstance(row, Mapping) else {BARE_VALUE: row}
        yield Record(number, {str(name): _python(value) for name, value in fields.items()})


def _python(value: Any) -> Any:
    """NumPy's and pandas' arrays, scalars and missing values as Python's own."""
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    return value.tolist() if hasattr(value, "tolist") else value


def class_names(schema: pa.Schema) -> dict[str, list[str]]:
    """The label names that Hugging Face's `datasets` leaves in a schema."""
    try:
        features = json.loads(schema.metadata[b"huggingface"])["info"]["features"]
        return _of_labels(
            {name: kind.get("names") for name, kind in features.items() if isinstance(kind, dict)}
        )
    except (TypeError, KeyError, ValueError, AttributeError):
        return {}


def _of_labels(classes: Mapping[str, Any]) -> dict[str, list[str]]:
    """The class names that say what they mean, as `LABEL_0` does not."""
    return {
        column: [str(name) for name in names]
        for column, names in classes.items()
        if names and any(labels.is_spelling(str(name)) for name in names)
    }
