"""Parquet files, and data in memory: an Arrow table, a data frame or dicts."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Any

import pyarrow as pa

from toolkit.readers import streams
from toolkit.readers.formats.json_values import BARE_VALUE
from toolkit.readers.records import Record, Table, Unreadable

_BATCH_ROWS = 512


def read_parquet(stream: IO[bytes]) -> Table:
    """A Parquet file's rows."""
    import pyarrow.parquet as pq

    packed = streams.size(stream)

    def damaged(error: Exception) -> Unreadable:
        return Unreadable(f"is damaged Parquet ({error}). Fetch or write it again.")

    def rows() -> Iterator[object]:
        unpacked = 0
        try:
            for batch in file.iter_batches(_BATCH_ROWS):
                unpacked += batch.nbytes
                streams.check_expansion(unpacked, packed)
                yield from batch.to_pylist()
        except (pa.ArrowException, OSError, ValueError) as error:
            raise damaged(error) from error

    try:
        file = pq.ParquetFile(stream)
    except (pa.ArrowException, OSError) as error:
        raise damaged(error) from error
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    streams.check_expansion(sum(group.total_byte_size for group in groups), packed)
    return Table("Parquet", _records(rows()), "row", _class_names(file.schema_arrow))


def from_memory(data: Any) -> Table:
    """The rows of a Python object."""
    if hasattr(data, "to_arrow"):  # a Result, or a Polars frame
        data = data.to_arrow()
    elif hasattr(data, "features") and hasattr(data, "with_format"):  # a Hugging Face dataset
        names = {name: kind.names for name, kind in data.features.items() if hasattr(kind, "names")}
        return Table("dataset", _records(data), "row", names)
    if isinstance(data, pa.RecordBatch):
        data = pa.Table.from_batches([data])
    if isinstance(data, pa.Table):
        rows = (row for batch in data.to_batches(_BATCH_ROWS) for row in batch.to_pylist())
        return Table("Arrow table", _records(rows), "row", _class_names(data.schema))
    if hasattr(data, "itertuples"):
        frame = data.reset_index() if any(data.index.names) else data
        frame = frame.astype(object).where(frame.notna(), None)
        return Table("data frame", _records(frame.to_dict("records")), "row")
    if isinstance(data, Mapping):
        return Table("dicts", _records(_by_row(data)), "row")
    if not isinstance(data, Iterable) or isinstance(data, bytes):
        raise Unreadable("holds no rows. Give a path, a data frame, an Arrow table or dicts.")
    return Table("dicts", _records(data.tolist() if hasattr(data, "tolist") else data), "row")


def _by_row(columns: Mapping[str, Any]) -> list[object]:
    if not all(isinstance(each, list | tuple) for each in columns.values()):
        return [columns]
    if len({len(each) for each in columns.values()}) > 1:
        raise Unreadable("has columns of different lengths. Give each a value for every row.")
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _records(rows: Iterable[object]) -> Iterator[Record]:
    for number, row in enumerate(rows, 1):
        fields = (
            {str(k): v for k, v in row.items()} if isinstance(row, Mapping) else {BARE_VALUE: row}
        )
        yield Record(number, fields)


def _class_names(schema: pa.Schema) -> dict[str, list[str]]:
    """The label names that Hugging Face's `datasets` leaves in a schema."""
    try:
        features = json.loads(schema.metadata[b"huggingface"])["info"]["features"]
        return {name: kind["names"] for name, kind in features.items() if "names" in kind}
    except (TypeError, KeyError, ValueError, AttributeError):
        return {}
