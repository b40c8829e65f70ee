"""Excel workbooks (xlsx)."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any

from toolkit.errors import unknown
from toolkit.readers import streams
from toolkit.readers.formats.grid import Header, passed_over
from toolkit.readers.records import (
    HEADER_WITHIN,
    IsHeader,
    Reading,
    Record,
    Table,
    Unreadable,
    cell_text,
)

_Row = tuple[int, tuple[object, ...]]


def read(stream: IO[bytes], reading: Reading, is_header: IsHeader) -> Table:
    """The rows of the one sheet that has a header, or of the sheet that the user named."""
    sheets = _sheets(stream, reading.sheet)
    tops = {name: list(islice(_rows(sheet), HEADER_WITHIN)) for name, sheet in sheets.items()}
    filled = [name for name, top in tops.items() if top]
    if not filled:
        raise Unreadable("is empty. Check that it is the right file.")
    headers = {} if reading.columns else _headers(tops, is_header)
    needs_no_header = reading.columns or reading.may_lack_header
    name, *others = list(headers) or (filled if needs_no_header else filled[:1])
    if others:
        raise Unreadable(
            f"has data on several sheets: {', '.join([name, *others])}. Choose one with --sheet."
        )
    if reading.columns:
        header_row, header = 0, Header(reading.columns)
    elif reading.may_lack_header and not headers:
        header_row, header = 0, Header.numbered(max(len(cells) for _, cells in tops[name]))
    else:
        header_row, cells = headers.get(name, tops[name][0])
        header = Header(cells)
    titles = passed_over(sum(number < header_row for number, _ in tops[name]), "row")
    return Table(f"xlsx, sheet {name}{titles}", _records(sheets[name], header_row, header), "row")


def _sheets(stream: IO[bytes], chosen: str | None) -> dict[str, Any]:
    import openpyxl

    with _as_unreadable():
        unpacked = sum(member.file_size for member in zipfile.ZipFile(stream).infolist())
        streams.check_expansion(unpacked, streams.size(stream))
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
    sheets = {sheet.title: sheet for sheet in book.worksheets}
    if chosen is None:
        return sheets
    if chosen not in sheets:
        raise unknown("sheet", chosen, sheets)
    return {chosen: sheets[chosen]}


def _headers(tops: dict[str, list[_Row]], is_header: IsHeader) -> dict[str, _Row]:
    """The header of each sheet that has one."""
    headers: dict[str, _Row] = {}
    for name, top in tops.items():
        for number, cells in top:
            if is_header([cell_text(cell) for cell in cells]):
                headers.setdefault(name, (number, cells))
    return headers


def _records(sheet: Any, header_row: int, header: Header) -> Iterator[Record]:
    for number, cells in _rows(sheet):
        if number > header_row:
            padded = [*cells, *[None] * (len(header.names) - len(cells))]
            yield header.record(number, padded, "\t".join(map(cell_text, cells)))


def _rows(sheet: Any) -> Iterator[_Row]:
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
