"""One module for each format, and the choice between them by content."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from toolkit.errors import ToolkitError
from toolkit.readers import streams
from toolkit.readers.formats import arrow, delimited, json_values, spreadsheet, xml_pairs
from toolkit.readers.records import IsHeader, Reading, Table, Unreadable

_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "an old Excel file",
    b"%PDF": "a PDF",
    b"BZh91AY": "bzip2",
    b"\xfd7zXZ": "xz",
    b"\x28\xb5\x2f\xfd": "Zstandard",
    b"SQLite format": "an SQLite database",
}


@contextmanager
def open_table(source: object, reading: Reading, is_header: IsHeader) -> Iterator[Table]:
    """The rows of a path, or of data in memory. Any fault of the whole names the source."""
    try:
        if isinstance(source, Path):
            yield from _file(source, reading, is_header)
        else:
            yield arrow.from_memory(source)
    except Unreadable as error:
        raise ToolkitError(f"{title(source)} {error}") from error
    except OSError as error:
        raise ToolkitError(
            f"Cannot read {title(source)}: {error.strerror or error}. Give a readable file."
        ) from error


def title(source: object) -> str:
    """What messages call a source."""
    if not isinstance(source, Path):
        return f"The given {type(source).__name__}"
    return "Standard input" if str(source) == "-" else str(source)


def _file(path: Path, reading: Reading, is_header: IsHeader) -> Iterator[Table]:
    with streams.opened(path) as stream:
        magic = streams.head(stream, 16)
        for start, name in _FOREIGN.items():
            if magic.startswith(start):
                raise Unreadable(f"is {name}. Unpack it, or save it as CSV, xlsx or JSON Lines.")
        if magic.startswith(b"PAR1"):
            yield arrow.read_parquet(stream)
            return
        if magic.startswith(b"PK\x03\x04"):
            yield spreadsheet.read(stream, reading, is_header)
            return
        encoding = reading.encoding or streams.encoding_of(stream)
        with streams.as_text(stream, encoding) as text:
            start_of_text = text.read(4096).lstrip()
            text.seek(0)
            if not start_of_text and not text.read(8192)[4096:]:
                raise Unreadable("is empty. Check that it is the right file.")
            text.seek(0)
            if re.match(r"<[?!\w]", start_of_text) and not reading.columns:
                table = xml_pairs.read(text)
            elif re.match(r'\{\s*["}]|\[\s*([\[\]{"\d-]|true|false|null)', start_of_text):
                table = json_values.read(text)
            else:
                table = delimited.read(text, reading, is_header)
            if not encoding.startswith("utf-8"):
                table.format += f" in {encoding}"
            yield table
