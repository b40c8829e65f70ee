"""Excel workbooks (xlsx)."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any

from toolkit.errors import unknown
from toolkit.readers import streams
from toolkit.readers.formats.grid import Header
from toolkit.readers.records import (
    HEADER_WITHIN,
    IsHeader,
    Reading,
    Record,
    Table,
    Unreadable,
    cell_text,
)


def read(stream: IO[bytes], reading: Reading, is_header: IsHeader) -> Table:
    """The rows of the one sheet that has a header, or of the sheet that the user named."""
    import openpyxl

    with _as_unreadable():
        unpacked = sum(member.file_size for member in zipfile.ZipFile(stream).infolist())
        streams.check_expansion(unpacked, streams.size(stream))
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
    sheets = {sheet.title: sheet for sheet in book.worksheets}
    if reading.sheet is not None:
        if reading.sheet not in sheets:
            raise unknown("sheet", reading.sheet, sheets)
        sheets = {reading.sheet: sheets[reading.sheet]}
    tops = {
        name: top
        for name, sheet in sheets.items()
        if (top := list(islice(_rows(sheet), HEADER_WITHIN)))
    }
    if not tops:
        raise Unreadable("is empty. Check that it is the right file.")
    headers = {
        name: (0, reading.columns)
        if reading.columns
        else next((r for r in top if is_header([*map(cell_text, r[1])])), None)
        for name, top in tops.items()
    }
    found = [name for name in headers if headers[name]]
    if len(found) > 1:
        raise Unreadable(
            f"has data on several sheets: {', '.join(found)}. Choose one with --sheet."
        )
    name = next(iter(found or tops))
    header_row, cells = headers[name] or tops[name][0]
    return Table(
        f"xlsx, sheet {name}", _records(sheets[name], header_row, Header(cells)), unit="row"
    )


def _records(sheet: Any, header_row: int, header: Header) -> Iterator[Record]:
    for number, cells in _rows(sheet):
        if number > header_row:
            padded = [*cells, *[None] * (len(header.names) - len(cells))]
            yield header.record(number, padded, "\t".join(map(cell_text, cells)))


def _rows(sheet: Any) -> Iterator[tuple[int, tuple[object, ...]]]:
    sheet.reset_dimensions()  # some writers state them wrongly, which would drop rows
    rows = enumerate(sheet.iter_rows(values_only=True), 1)
    while True:
        with _as_unreadable():
            batch = list(islice(rows, 256))
        if not batch:
            return
        yield from (row for row in batch if any(map(cell_text, row[1])))


@contextmanager
def _as_unreadable() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            yield
    except Unreadable:
        raise
    except Exception as error:  # openpyxl lets the errors of zip and XML libraries through
        raise Unreadable(
            f"is a zip archive, but no sound xlsx workbook ({error}). Unpack it, or save it again."
        ) from error
