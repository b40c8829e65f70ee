"""Passes over the titles above rows that have no header."""

import csv
import re
from collections.abc import Sequence
from itertools import takewhile

from toolkit.readers.predictions import headerless
from toolkit.readers.predictions.cells import is_number
from toolkit.readers.predictions.words import labels_of
from toolkit.readers.records import HEADER_WITHIN, Reading, Record, cell_text, counted

_DELIMITERS = "\t,;|"


def without(records: Sequence[Record], form: str, reading: Reading) -> tuple[Sequence[Record], str]:
    """The rows of a text file or a sheet, and what its form is then called."""
    sound = next((record.fields for record in records if record.fields), {})
    if not reading.columns and not headerless.is_headerless(sound):
        return records, form
    top = list(takewhile(lambda r: not _is_data(r, reading), records[:HEADER_WITHIN]))
    body = records[len(top) : HEADER_WITHIN]
    # Among replies, one without a label is no title.
    if not body or not all(_is_data(record, reading) for record in body):
        return records, form
    count = len(list(takewhile(lambda r: r.problem or _is_lone(r), top)))
    return records[count:], form + f", {counted(count, 'title line')} passed over" * bool(count)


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
