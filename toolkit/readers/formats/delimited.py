"""TSV and CSV.

Tab-separated files come in two kinds that look alike: some quote as CSV does, and in others a
quote is plain text. Reading one as the other merges rows silently, so the whole file is consulted.
"""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from statistics import mode
from typing import TextIO

from toolkit.readers import streams
from toolkit.readers.formats.grid import Header, filled_width, first_header, passed_over
from toolkit.readers.records import (
    HEADER_WITHIN,
    LONGEST_RECORD,
    MOST_COLUMNS,
    IsHeader,
    Reading,
    Record,
    Table,
    Unreadable,
    check_width,
)

_NAMES = {"\t": "TSV", ",": "CSV", ";": "CSV with semicolons", "|": "CSV with bars"}
_HEADERLESS = (*_NAMES, " ")
_LINE_BREAK = re.compile("[\r\n]")
_WELL_QUOTED = re.compile(r'"(?:[^"]|"")*+"')
_DECLARED = re.compile(r'"?sep=([^\w\r\n"])"?[,;\s]*', re.IGNORECASE)  # Excel's first line
_MOST_CELLS = 16_384  # in a row, with the empty ones that Excel may add
_SNIFFED = 1 << 16  # characters of a line
_Lines = Iterator[tuple[int, str]]


def read(text: TextIO, reading: Reading, is_header: IsHeader) -> Table:
    """Find the delimiter, the header and the quoting, and yield the rows."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_RECORD))
    if reading.most_rows:  # lines are counted far faster than rows are read
        for number, _ in streams.lines(text):
            reading.check_rows(number - HEADER_WITHIN)
    top = [
        (number, line[:_SNIFFED])
        for number, line in islice(streams.lines(text), HEADER_WITHIN)
        if line.strip(" \t\r\n,;")
    ]
    declared = _DECLARED.fullmatch(top[0][1]) if top else None
    above = top.pop(0)[0] if declared else 0
    delimiter, header_line = _find_header(top, declared and declared[1], reading, is_header)
    header = _header(text, top, delimiter, header_line, reading)

    def body() -> _Lines:
        return islice(streams.lines(text), header_line or above, None)

    if reading.quoting is None and delimiter == "\t":
        is_quoted = _is_quoted(body(), header)
    else:
        is_quoted = reading.quoting != "none"
    name = _NAMES.get(delimiter, "text") + ("" if is_quoted else ", quotes as text")
    titles = sum(number < header_line for number, _ in top)
    name += passed_over(titles, "line")
    return Table(name, _records(body(), header, delimiter, is_quoted))


def _find_header(
    top: list[tuple[int, str]], declared: str | None, reading: Reading, is_header: IsHeader
) -> tuple[str, int]:
    """The delimiter, and the header's line, which is 0 if the file has none."""
    splits = {
        d: [_loose(line, d)[: 2 * MOST_COLUMNS] for _, line in top] for d in declared or _HEADERLESS
    }
    if reading.columns:
        header = Header(reading.columns)
        return max(splits, key=lambda d: sum(map(header.fits, splits[d]))), 0
    if not top:
        raise Unreadable(f"has no rows in its first {HEADER_WITHIN} lines. Start it at the top.")
    headed = list(declared or _NAMES)
    usual = next((d for d, rows in splits.items() if _usual_width(rows) > 1), headed[0])
    found = {d: first_header(splits[d], reading, is_header) for d in headed}
    # Where one name makes a header, a title may pass for one under another delimiter.
    if reading.may_lack_header and (place := found.get(usual)) is not None:
        return usual, top[place][0]
    if places := {d: place for d, place in found.items() if place is not None}:
        delimiter = min(places, key=places.__getitem__)
        if not (reading.may_lack_header and places[delimiter]):
            return delimiter, top[places[delimiter]][0]
    if reading.may_lack_header:
        return usual, 0
    # Failing that the widest row stands in, for the message to quote.
    rows = ((d, place) for place in range(min(len(top), 3)) for d in headed)
    delimiter, place = max(rows, key=lambda each: len(splits[each[0]][each[1]]))
    return delimiter, top[place][0]


def _header(
    text: TextIO, top: list[tuple[int, str]], delimiter: str, line: int, reading: Reading
) -> Header:
    if line:
        _, whole = next(islice(streams.lines(text), line - 1, None))
        return Header(_loose(whole, delimiter))
    if reading.columns:
        return Header(reading.columns)
    return Header.numbered(mode(len(_loose(each, delimiter)) for _, each in reversed(top)))


def _usual_width(rows: list[list[str]]) -> int:
    return min(mode(map(len, reversed(rows))), max(map(filled_width, rows)))


def _loose(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line.strip("\r\n")], delimiter=delimiter, skipinitialspace=True), [])


def _is_quoted(lines: _Lines, header: Header) -> bool:
    """Weigh the cells that only a CSV writer would produce against those that none would."""
    as_csv, as_text = [], []
    for number, raw, cells in _quoted_rows(lines, "\t"):
        if '"' not in raw or raw.count("\t") > _MOST_CELLS:
            continue
        bare = raw.rstrip("\r\n").split("\t")
        if _LINE_BREAK.search(raw.rstrip("\r\n")) or not header.fits(bare):
            if cells is not None and header.fits(cells):
                as_csv.append(number)
        elif any('"' in cell and not _WELL_QUOTED.fullmatch(cell.strip()) for cell in bare):
            as_text.append(number)
        elif any('""' in cell.strip()[1:-1] for cell in bare) or all(c[:1] == '"' for c in bare):
            as_csv.append(number)
    if min(len(as_csv), len(as_text)) * 10 > max(len(as_csv), len(as_text)):
        raise Unreadable(
            f"quotes as CSV does at line {as_csv[0]}, but has a bare quote at line {as_text[0]}. "
            "Give --quoting csv, or --quoting none if its quotes are text."
        )
    return len(as_csv) >= len(as_text)


def _records(lines: _Lines, header: Header, delimiter: str, is_quoted: bool) -> Iterator[Record]:
    rows = (
        _quoted_rows(lines, delimiter)
        if is_quoted
        else ((number, line, line.rstrip("\r\n").split(delimiter)) for number, line in lines)
    )
    for number, raw, cells in rows:
        if cells is None:
            problem = "a quote is not closed properly (--quoting none reads quotes as text)"
            yield Record(number, {}, raw, problem)
        elif len(cells) > _MOST_CELLS:
            check_width(len(cells))
        elif any(map(str.strip, cells)):
            yield header.record(number, cells, raw)


def _quoted_rows(lines: _Lines, delimiter: str) -> Iterator[tuple[int, str, list[str] | None]]:
    """Rows under CSV quoting. One that breaks it costs its first line, and no other."""
    again: deque[tuple[int, str]] = deque()
    hopeless_until = 0  # a quote that opens before this line is known to find no proper end

    def more(taken: list[tuple[int, str]]) -> Iterator[str]:
        yield taken[0][1]
        length = 0
        while length < LONGEST_RECORD and taken[0][0] >= hopeless_until:
            if (following := again.popleft() if again else next(lines, None)) is None:
                return
            taken.append(following)
            length += len(following[1])
            yield following[1]

    while first := (again.popleft() if again else next(lines, None)):
        number, line = first
        if '"' not in line and delimiter != " ":
            yield number, line, line.rstrip("\r\n").split(delimiter)
            continue
        taken = [first]
        try:
            cells = next(
                csv.reader(more(taken), delimiter=delimiter, strict=True, skipinitialspace=True)
            )
        except csv.Error:
            cells, hopeless_until = None, max(hopeless_until, taken[-1][0])
        if cells is None or any(_swallows_rows(cell, delimiter, len(cells)) for cell in cells):
            again.extendleft(reversed(taken[1:]))
            yield number, line, None
        else:
            yield number, "".join(each for _, each in taken), cells


def _swallows_rows(cell: str, delimiter: str, width: int) -> bool:
    """Whether a quoted cell is really tab-separated rows between two stray quotes."""
    return (
        delimiter == "\t"
        and cell.count("\t") >= max(width - 1, 1)
        and bool(_LINE_BREAK.search(cell))
    )
