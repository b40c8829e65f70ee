"""Parquet files, and data in memory: an Arrow table, a data frame or dicts."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import IO, Any

import pyarrow as pa

from toolkit.readers import labels, streams
from toolkit.readers.formats.grid import Header
from toolkit.readers.formats.json_values import BARE_VALUE
from toolkit.readers.records import Record, Table, Unreadable

_BATCH_ROWS = 512
_BATCH_BYTES = 256 << 20


def read_parquet(stream: IO[bytes]) -> Table:
    """A Parquet file's rows."""
    import pyarrow.parquet as pq

    packed = streams.size(stream)

    with _as_unreadable():
        file = pq.ParquetFile(stream)
        sizes = [file.metadata.row_group(n).total_byte_size for n in range(file.num_row_groups)]
        class_names = _class_names(file.schema_arrow)
    streams.check_expansion(sum(sizes), packed)
    # A value is stored once however many rows repeat it, so each row may be as large as its group.
    batch_rows = min(max(_BATCH_BYTES // max([1, *sizes]), 1), _BATCH_ROWS)

    def rows() -> Iterator[object]:
        unpacked = 0
        with _as_unreadable():
            for batch in file.iter_batches(batch_rows, use_threads=False):
                unpacked += sum(map(_unpacked_size, batch.columns))
                streams.check_expansion(unpacked, packed)
                yield from _batch_rows(batch)

    return Table("Parquet", _records(rows()), "row", class_names)


def from_memory(data: Any) -> Table:
    """The rows of a Python object."""
    if hasattr(data, "to_arrow"):  # a Result, or a Polars frame
        data = data.to_arrow()
    elif hasattr(data, "features") and hasattr(data, "with_format"):  # a Hugging Face dataset
        names = {name: getattr(kind, "names", None) for name, kind in data.features.items()}
        return Table("dataset", _records(data), "row", _of_labels(names))
    if isinstance(data, pa.RecordBatch):
        data = pa.Table.from_batches([data])
    if isinstance(data, pa.Table):
        rows = (row for batch in data.to_batches(_BATCH_ROWS) for row in _batch_rows(batch))
        return Table("Arrow table", _records(rows), "row", _class_names(data.schema))
    if hasattr(data, "itertuples"):
        return Table("data frame", _records(_frame_rows(data)), "row")
    if isinstance(data, Mapping):
        return Table("dicts", _records(_by_row(data)), "row")
    if not isinstance(data, Iterable) or isinstance(data, bytes):
        raise Unreadable("holds no rows. Give a path, a data frame, an Arrow table or dicts.")
    return Table("dicts", _records(_python(data)), "row")


def _batch_rows(batch: pa.RecordBatch) -> Iterator[object]:
    columns = [column.to_pylist() for column in batch.columns]
    return _named(batch.schema.names, zip(*columns, strict=True))


def _frame_rows(frame: Any) -> Iterator[object]:
    if levels := [name for name in frame.index.names if name and name not in frame.columns]:
        frame = frame.reset_index(levels)
    cells = frame.astype(object).where(frame.notna(), None)
    return _named(list(frame.columns), cells.itertuples(index=False, name=None))


def _named(names: Sequence[object], rows: Iterable[Sequence[object]]) -> Iterator[object]:
    """Rows as dicts, in which no column hides another of the same name."""
    distinct = Header([name or f"column_{n}" for n, name in enumerate(names, 1)]).names
    return (dict(zip(distinct, row, strict=False)) for row in rows)


def _by_row(data: Mapping[str, Any]) -> list[object]:
    columns = {name: _python(each) for name, each in data.items()}
    if not all(isinstance(each, list | tuple) for each in columns.values()):
        return [columns]
    if len({len(each) for each in columns.values()}) > 1:
        raise Unreadable("has columns of different lengths. Give each a value for every row.")
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _records(rows: Iterable[object]) -> Iterator[Record]:
    for number, row in enumerate(rows, 1):
        fields = row if isinstance(row, Mapping) else {BARE_VALUE: row}
        yield Record(number, {str(name): _python(value) for name, value in fields.items()})


def _python(value: Any) -> Any:
    """NumPy's and pandas' arrays, scalars and missing values as Python's own."""
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    return value.tolist() if hasattr(value, "tolist") else value


def _unpacked_size(column: pa.Array) -> int:
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    return int(column.nbytes)


@contextmanager
def _as_unreadable() -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise Unreadable(f"is damaged Parquet ({error}). Fetch or write it again.") from error


def _class_names(schema: pa.Schema) -> dict[str, list[str]]:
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
