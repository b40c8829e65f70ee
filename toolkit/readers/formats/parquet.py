"""Parquet files."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import pyarrow as pa
import pyarrow.compute as pc

from toolkit.readers import streams
from toolkit.readers.formats import memory
from toolkit.readers.records import Table, Unreadable, check_width

_BATCH_ROWS = 512
_BATCH_BYTES = 128 << 20
_VALUE_BYTES = 8
_FIELD_BYTES = 64
_LIST_PARTS = ("list", "element", "item")


def read(stream: IO[bytes], stored: int) -> Table:
    """A Parquet file's rows, once it is known what they unpack to."""
    import pyarrow.parquet as pq

    with _as_unreadable():
        file = pq.ParquetFile(stream)
        check_width(file.metadata.num_columns)
        unpacked = 0
        for size in _sizes(stream, file):
            unpacked += size
            streams.check_expansion(stored, unpacked, file.metadata.num_rows)
        largest = max([1, *(group.total_byte_size for group in _groups(file))])
        class_names = memory.class_names(file.schema_arrow)
    # A value may be stored once for all the rows of a group, so each may be as large as the group.
    batch_rows = min(max(_BATCH_BYTES // largest, 1), _BATCH_ROWS)

    def rows() -> Iterator[object]:
        with _as_unreadable():
            for batch in file.iter_batches(batch_rows, use_threads=False):
                yield from memory.batch_rows(batch)

    return Table("Parquet", memory.records(rows()), "row", class_names)


def _groups(file: Any) -> Iterator[Any]:
    return map(file.metadata.row_group, range(file.num_row_groups))


def _sizes(stream: IO[bytes], file: Any) -> Iterator[int]:
    """The parts of the unpacked size: first what the footer states, then the repeated strings."""
    import pyarrow.parquet as pq

    coded = []
    for number, group in enumerate(_groups(file)):
        yield group.total_byte_size
        for index in range(group.num_columns):
            chunk, leaf = group.column(index), file.schema.column(index)
            keys = [part for part in leaf.path.split(".")[1:] if part not in _LIST_PARTS]
            each = _VALUE_BYTES + leaf.length + sum(_FIELD_BYTES + len(key) for key in keys)
            yield chunk.num_values * each
            if chunk.physical_type == "BYTE_ARRAY" and _is_coded(chunk.encodings):
                coded.append((number, leaf.path))
    paths = list({path for _, path in coded})
    file = pq.ParquetFile(stream, metadata=file.metadata, read_dictionary=paths)
    for number, path in coded:
        for batch in file.iter_batches(row_groups=[number], columns=[path], use_threads=False):
            yield sum(map(_decoded_size, batch.columns))


def _is_coded(encodings: tuple[str, ...]) -> bool:
    """Whether Arrow can read a column as a dictionary and its indices."""
    return "DICTIONARY" in str(encodings) and "DELTA" not in str(encodings)


def _decoded_size(array: Any) -> int:
    if isinstance(array, pa.DictionaryArray):
        return int(pc.sum(pc.binary_length(array.dictionary).take(array.indices)).as_py() or 0)
    if isinstance(array, pa.StructArray):
        return sum(map(_decoded_size, array.flatten()))
    return _decoded_size(array.values) if hasattr(array, "values") else int(array.nbytes)


@contextmanager
def _as_unreadable() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise Unreadable(f"is damaged Parquet ({error}). Fetch or write it again.") from error
