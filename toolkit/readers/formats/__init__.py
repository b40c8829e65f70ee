"""One module for each format, and the choice between them by content."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from toolkit.errors import ToolkitError
from toolkit.readers import streams
from toolkit.readers.formats import arrow, delimited, json_values, spreadsheet, xml_pairs
from toolkit.readers.records import IsHeader, Reading, Table, Unreadable

_FOREIGN = {
    rb"\xd0\xcf\x11\xe0": "an old or encrypted Excel file",
    rb"%PDF": "a PDF",
    rb"BZh\d1AY": "bzip2",
    rb"\xfd7zXZ": "xz",
    rb"\x28\xb5\x2f\xfd": "Zstandard",
    rb"SQLite format": "an SQLite database",
    rb"(?s).{8}DUCK[^\w\s]\0": "a DuckDB database",
    rb"(?s).{257}ustar[\0 ][0 ][0\0]": "a tar archive",
    rb"(#.*\n)*1(-\d+)?(\t[^\t\n]+){5}\t(\d+|_)(\t[^\t\n]+){3}\n": "CoNLL-U, for --parser",
    rb"version https://git-lfs": "a Git LFS pointer, which `git lfs pull` replaces with the data",
}
_XML = re.compile(r"<[?!\w]")
_JSON = re.compile(r'\{\s*["}]|\[\s*([\[\]{"\d-]|true|false|null)')
_JSON_AFTER_A_BAD_LINE = re.compile(r'[^\r\n]*[\r\n]\s*\{ *"[^\t\r\n]*\}(\s*[\r\n]|\Z)')
_SNIFFED = 1 << 16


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
        magic = streams.head(stream, 512)
        for signature, name in _FOREIGN.items():
            if re.match(signature, magic):
                raise Unreadable(f"is {name}. Give the pairs as CSV, xlsx or JSON Lines.")
        if magic.startswith(b"PAR1"):
            yield arrow.read_parquet(stream)
        elif magic.startswith(b"PK\x03\x04"):
            yield spreadsheet.read(stream, reading, is_header)
        else:
            encoding = reading.encoding or streams.encoding_of(stream)
            with streams.as_text(stream, encoding) as text:
                table = _text(text, reading, is_header)
                if not encoding.startswith("utf-8"):
                    table.format += f" in {encoding}"
                yield table


def _text(text: TextIO, reading: Reading, is_header: IsHeader) -> Table:
    start = text.read(_SNIFFED).lstrip()
    if not start and not text.read(1):
        raise Unreadable("is empty. Check that it is the right file.")
    text.seek(0)
    if _XML.match(start) and not reading.columns:
        return xml_pairs.read(text)
    if _JSON.match(start) or _JSON_AFTER_A_BAD_LINE.match(start):
        return json_values.read(text)
    return delimited.read(text, reading, is_header)
