"""One module for each format, and the choice between them by content."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TextIO

from toolkit.errors import ToolkitError
from toolkit.readers import streams
from toolkit.readers.formats import (
    delimited,
    grid,
    json_object,
    json_values,
    memory,
    npy,
    parquet,
    spreadsheet,
    xml_pairs,
)
from toolkit.readers.records import IsHeader, Reading, Record, Table, Unreadable, check_width

_FOREIGN = {
    rb"\xd0\xcf\x11\xe0": "an old or encrypted Excel file",
    rb"%PDF": "a PDF",
    rb"BZh\d1AY": "bzip2",
    rb"\xfd7zXZ": "xz",
    rb"\x28\xb5\x2f\xfd": "Zstandard",
    rb"\x80[\x02-\x05]": "a pickle, which can run code when it is loaded",
    rb"SQLite format": "an SQLite database",
    rb"(?s).{8}DUCK[^\w\s]\0": "a DuckDB database",
    rb"(?s).{257}ustar[\0 ][0 ][0\0]": "a tar archive",
    rb"(#.*\n)*1(-\d+)?(\t[^\t\n]+){5}\t(\d+|_)(\t[^\t\n]+){3}\n": "CoNLL-U, which holds parses",
    rb"version https://git-lfs": "a Git LFS pointer, which `git lfs pull` replaces with the data",
}
_XML = re.compile(rb"[\xef\xbb\xbf\xfe\xff\0\s]*<\0*[?!\w]")
_JSON = re.compile(r'\{\s*["}]|\[\s*([\[\]{"\d-]|true|false|null|NaN)')
_JSON_AFTER_A_BAD_LINE = re.compile(r'[^\r\n]*[\r\n]\s*\{ *"[^\t\r\n]*\}(\s*[\r\n]|\Z)')
_NOTE = re.compile(r"(```|//)[^\r\n]*\s+")
_SNIFFED = 1 << 16


@contextmanager
def open_table(source: object, reading: Reading, is_header: IsHeader) -> Iterator[Table]:
    """The rows of a path, or of data in memory. Any fault of the whole names the source."""
    with faults_of(source):
        if not isinstance(source, Path):
            yield grid.with_names(memory.read(source), reading, is_header)
            return
        with (
            streams.measured(source) as (stream, stored),
            _table(stream, stored, reading, is_header) as table,
        ):
            table.records = _bounded(table.records, stored, reading)
            yield grid.with_names(table, reading, is_header)


@contextmanager
def faults_of(source: object) -> Iterator[None]:
    """Turn what goes wrong in reading a source into a message that names it."""
    try:
        yield
    except Unreadable as error:
        raise ToolkitError(f"{title(source)} {error}") from error
    except MemoryError as error:
        raise ToolkitError(
            f"{title(source)} does not fit in the memory that is free. Split it, or free some."
        ) from error
    except OSError as error:
        raise ToolkitError(
            f"Cannot read {title(source)}: {error.strerror or error}. Give a readable file."
        ) from error


def title(source: object) -> str:
    """What messages call a source."""
    if not isinstance(source, Path):
        return f"The given {type(source).__name__}"
    return "Standard input" if str(source) == "-" else str(source)


@contextmanager
def _table(
    stream: IO[bytes], stored: int, reading: Reading, is_header: IsHeader
) -> Iterator[Table]:
    start = streams.head(stream, _SNIFFED)
    for signature, name in _FOREIGN.items():
        if re.match(signature, start[:512]):
            raise Unreadable(f"is {name}. Give the rows as CSV, xlsx or JSON Lines.")
    if start.startswith(b"PAR1"):
        yield parquet.read(stream, stored)
    elif start.startswith(b"\x93NUMPY"):
        yield npy.read(stream, stored)
    elif start.startswith(b"PK\x03\x04"):
        with spreadsheet.opened(stream, stored, reading, is_header) as table:
            yield table
    elif _XML.match(start) and not reading.columns:
        yield xml_pairs.read(stream, reading.encoding)
    else:
        with streams.as_text(stream, reading.encoding, reading.has_options) as text:
            table = _text(text, reading, is_header)
            table.format += f" in {reading.encoding}" if reading.encoding else ""
            yield table


def _text(text: TextIO, reading: Reading, is_header: IsHeader) -> Table:
    start = text.read(_SNIFFED).lstrip()
    if not start and not text.read(1):
        raise Unreadable("is empty. Check that it is the right file.")
    text.seek(0)
    if start.startswith("{") and _JSON.match(start) and not json_values.are_several(text):
        return json_object.read(text, reading, is_header)
    if _JSON.match(start) or _JSON_AFTER_A_BAD_LINE.match(start):
        return json_values.read(text)
    if (note := _NOTE.match(start)) and _JSON.match(start, note.end()):
        raise Unreadable("has a comment or a code fence above its JSON. Delete all but the JSON.")
    return delimited.read(text, reading, is_header)


def _bounded(records: Iterator[Record], stored: int, reading: Reading) -> Iterator[Record]:
    """A column's name, a shared string or a default is stored once, but costs in every row."""
    length = 0
    for count, record in enumerate(records, 1):
        reading.check_rows(count)
        check_width(len(record.fields))
        length += sum(map(len, record.fields))
        length += len(record.raw) or sum(len(v) for v in record.fields.values() if type(v) is str)
        streams.check_expansion(stored, length, count)
        yield record
