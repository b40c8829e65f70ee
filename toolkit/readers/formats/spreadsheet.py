"""Excel workbooks (xlsx)."""

import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any, NamedTuple

from toolkit.errors import unknown
from toolkit.readers.formats import workbook
from toolkit.readers.formats.grid import Header, first_header, passed_over
from toolkit.readers.records import (
    HEADER_WITHIN,
    LONGEST_RECORD,
    IsHeader,
    Reading,
    Record,
    Table,
    Unreadable,
    cell_text,
    too_long,
)

_UNSAVED = "is a formula with no saved value (open the file in a spreadsheet program and save it)"
_COVERED = "is merged with a cell to its left"


class _Sheet(NamedTuple):
    cells: Any
    layout: workbook.Layout


class _Row(NamedTuple):
    number: int
    cells: list[object]
    flaws: dict[int, str]  # by column, from 1

    @property
    def texts(self) -> list[str]:
        return [cell_text(cell) for cell in self.cells]


@contextmanager
def opened(
    stream: IO[bytes], stored: int, reading: Reading, is_header: IsHeader
) -> Iterator[Table]:
    """The rows of the one sheet that has a header, or of the sheet that the user named."""
    import openpyxl

    with tempfile.TemporaryFile() as copy:
        with _as_unreadable():
            layouts = workbook.prepare(stream, stored, copy)
            book = openpyxl.load_workbook(copy, read_only=True, data_only=True, keep_links=False)
            # No public name leads from a sheet to its part of the archive.
            sheets = {s.title: _Sheet(s, layouts[s._worksheet_path]) for s in book.worksheets}
        if reading.sheet is not None:
            if reading.sheet not in sheets:
                raise unknown("sheet", reading.sheet, sheets)
            sheets = {reading.sheet: sheets[reading.sheet]}
        yield _table(sheets, reading, is_header)


def _table(sheets: dict[str, _Sheet], reading: Reading, is_header: IsHeader) -> Table:
    tops = {name: list(islice(_rows(sheet), HEADER_WITHIN)) for name, sheet in sheets.items()}
    filled = [name for name, top in tops.items() if top]
    if not filled:
        raise Unreadable("is empty. Check that it is the right file.")
    headers = {
        name: top[place]
        for name, top in ({} if reading.columns else tops).items()
        if (place := first_header([row.texts for row in top], reading, is_header)) is not None
    }
    needs_no_header = reading.columns or reading.may_lack_header
    name, *others = list(headers) or (filled if needs_no_header else filled[:1])
    if others:
        raise Unreadable(
            f"has data on several sheets: {', '.join([name, *others])}. Choose one with --sheet."
        )
    if name in headers or not needs_no_header:
        top = headers.get(name, tops[name][0])
    else:
        names = reading.columns or Header.numbered(sheets[name].layout.width).names
        top = _Row(0, list(names), {})
    for column, flaw in top.flaws.items():
        if flaw != _COVERED:
            raise Unreadable(f"has a header whose {_cell(top, column)} {flaw}. Mend it.")
    titles = passed_over(sum(row.number < top.number for row in tops[name]), "row")
    return Table(f"xlsx, sheet {name}{titles}", _records(sheets[name], top), "row")


def _records(sheet: _Sheet, top: _Row) -> Iterator[Record]:
    header = Header(top.cells)
    for row in _rows(sheet):
        if row.number > top.number:
            padded = [*row.cells, *[None] * (len(header.names) - len(row.cells))]
            record = header.record(row.number, padded, "\t".join(row.texts).rstrip("\t"))
            flaws = {
                header.names[column - 1]: f"{_cell(row, column)} {flaw}"
                for column, flaw in sorted(row.flaws.items())
                if column <= len(header.names) and column not in top.flaws
            }
            if flaws and not record.problem:
                record = record._replace(problem=next(iter(flaws.values())), flaws=flaws)
            yield record


def _cell(row: _Row, column: int) -> str:
    from openpyxl.utils import get_column_letter

    return f"cell {get_column_letter(column)}{row.number}"


def _rows(sheet: _Sheet) -> Iterator[_Row]:
    """The rows that hold anything. Cells that are merged downwards have their value in each."""
    from openpyxl.utils import range_boundaries

    with _as_unreadable():
        waiting = sorted(map(range_boundaries, sheet.layout.merged), key=lambda each: -each[1])
    merges: dict[int, tuple[int, int, object, str | None]] = {}
    blank = None
    for number, values in _values(sheet):
        noted = sheet.layout.flaws.get(number, {})
        if not noted and (values is blank or values.count(None) == len(values)):
            blank = values  # openpyxl gives the same tuple for every missing row
            continue
        if sum(len(each) for each in values if isinstance(each, str)) > LONGEST_RECORD:
            raise too_long("a row", number)
        cells = [_unescaped(each) if isinstance(each, str) else each for each in values]
        flaws = {c: f"holds the error {e}" if e else _UNSAVED for c, e in noted.items()}
        is_filled = flaws or any(map(cell_text, cells))
        while waiting and waiting[-1][1] <= number:
            left, first, right, last = waiting.pop()
            if left <= len(cells):
                value, flaw = (
                    (cells[left - 1], flaws.get(left)) if first == number else (None, None)
                )
                merges[left] = (min(right, len(cells)), last, value, flaw)
        merges = {left: merge for left, merge in merges.items() if merge[1] >= number}
        for left, (right, _, value, flaw) in merges.items():
            cells[left - 1 : right] = [value, *[None] * (right - left)]
            flaws |= dict.fromkeys(range(left + 1, right + 1), _COVERED) if value else {}
            flaws |= {left: flaw} if flaw else {}
        if is_filled:
            yield _Row(number, cells, flaws)


def _values(sheet: _Sheet) -> Iterator[tuple[int, tuple[object, ...]]]:
    # The extent that a sheet states is wrong at times, which would drop rows.
    height, width = sheet.layout.height, sheet.layout.width
    rows = enumerate(sheet.cells.iter_rows(1, height, 1, width, values_only=True), 1)
    while height:
        with _as_unreadable():
            batch = list(islice(rows, 64))
        if not batch:
            return
        yield from batch


def _unescaped(text: str) -> str:
    from openpyxl.utils.escape import unescape

    if "_x" not in text:
        return text
    # An escape stands for a unit of UTF-16, so two may make one character.
    units: bytes = unescape(text).encode("utf-16", "surrogatepass")
    return units.decode("utf-16", "surrogatepass")


@contextmanager
def _as_unreadable() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            yield
    except (Unreadable, MemoryError):
        raise
    except Exception as error:  # openpyxl lets the errors of zip and XML libraries through
        raise Unreadable(
            f"is a zip archive, but no sound xlsx workbook ({error}). Unpack it, or save it again."
        ) from error
