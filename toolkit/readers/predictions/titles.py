"""Passes over the lines above a table of predictions: titles, and Excel's `sep=;`."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from toolkit.readers.formats import delimited
from toolkit.readers.predictions import headerless, names
from toolkit.readers.predictions.cells import is_number
from toolkit.readers.predictions.words import labels_of
from toolkit.readers.records import HEADER_WITHIN, IsHeader, Reading, Record, cell_text, counted

_DELIMITERS = "\t,;|"
_SEPARATOR = re.compile(r"\"?sep=(.)\"?\s*")


def without(records: Sequence[Record], form: str, reading: Reading) -> tuple[Sequence[Record], str]:
    """The rows of a text file or a sheet, and what its form is then called."""
    is_header = partial(names.is_header, reading=reading)
    top = list(takewhile(lambda r: not _is_data(r, reading), records[:HEADER_WITHIN]))
    sound = next((record.fields for record in records if record.fields), {})
    # A title such as `Predictions` is at first taken for the header.
    has_header = not reading.columns and not headerless.is_headerless(sound)
    for place, record in enumerate([] if reading.columns else top[:1] if has_header else top):
        if any(_names_columns(cells, has_header, is_header) for cells in _splits(record.raw)):
            return _read_again(records[place:], "", place + has_header, reading, is_header)
    if has_header or not top or len(top) == len(records[:HEADER_WITHIN]):
        return records, form
    body = records[len(top) :]
    if (separator := _SEPARATOR.fullmatch(top[0].raw)) and not reading.columns:
        width = body[0].raw.count(separator[1]) + 1
        header = separator[1].join(f"column_{number}" for number in range(1, width + 1))
        return _read_again(body, header, len(top), reading, lambda cells: len(cells) == width)
    # Among replies, one without a label is no title.
    is_bare = all(_is_data(record, reading) for record in body[:HEADER_WITHIN])
    count = len(list(takewhile(lambda r: is_bare and (r.problem or _is_lone(r)), top)))
    return records[count:], form + _passed_over(count)


def _passed_over(count: int) -> str:
    return f", {counted(count, 'title line')} passed over" if count else ""


def _names_columns(cells: Sequence[str], has_header: bool, is_header: IsHeader) -> bool:
    """Below a header, one known word is more likely an answer than a second header."""
    return sum(is_header([cell]) for cell in cells) > 1 if has_header else is_header(cells)


def _splits(line: str) -> list[list[str]]:
    first = line.partition("\n")[0].strip("\r").replace("\r", " ")
    return [next(csv.reader([first], delimiter=each), []) for each in _DELIMITERS]


def _is_lone(record: Record) -> bool:
    return sum(bool(cell_text(cell)) for cell in record.fields.values()) == 1


def _is_data(record: Record, reading: Reading) -> bool:
    """Whether a line starts with a number, or has a label for a cell or for its second word."""
    cells = [cell for split in _splits(record.raw) for cell in split]
    words = record.raw.split()
    if words and (is_number(words[0]) or is_number(re.split(r"[,;|]", words[0])[0])):
        return True
    if all(map(is_number, words[2:])):
        cells += words[1:2]
    found = labels_of(cells, reading, replies=False)
    return any(label and len(label) > 1 for label in found)


def _read_again(
    records: Sequence[Record], header: str, titles: int, reading: Reading, is_header: IsHeader
) -> tuple[list[Record], str]:
    """The lines from a header on, under their own numbers."""
    text, line = io.StringIO(newline=""), 1
    for record in (Record(records[0].line - 1, {}, header), *records) if header else records:
        raw = record.raw.rstrip("\r\n") + "\n"
        text.write("\n" * (record.line - line) + raw)
        line = max(line, record.line) + raw.count("\n")
    table = delimited.read(text, replace(reading, may_lack_header=False), is_header)
    return list(table.records), table.format + _passed_over(titles)
