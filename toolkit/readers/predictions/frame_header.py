"""The header `0,1,2` that a data frame without names is saved under, and that looks like a row."""

from collections.abc import Sequence

from toolkit.readers.predictions import headerless
from toolkit.readers.predictions.cells import is_number
from toolkit.readers.records import Reading, Record, cell_text, whole_number_text


def may_be_first(records: Sequence[Record]) -> bool:
    """Whether the first row counts its columns from 0, perhaps after a blank for the index."""
    cells = [whole_number_text(each) for each in records[0].fields.values()]
    counts = cells[1:] if cells[:1] == [""] else cells
    return bool(counts) and len(records) > 1 and counts == [*map(str, range(len(counts)))]


def is_first(records: Sequence[Record]) -> bool:
    """Whether it also cannot be a row like the others. A `0` above integers can."""
    if not may_be_first(records) or not headerless.is_headerless(records[0].fields):
        return False
    columns = [[each.fields.get(name) for each in records[1:]] for name in records[0].fields]
    has_words = any(not any(map(is_number, column)) for column in columns)
    has_fractions = any(not whole_number_text(each).isdigit() for each in columns[-1] if each)
    return _has_index(records) or has_words or (has_fractions and len(columns) > 2)


def rows_below(records: Sequence[Record], reading: Reading) -> Sequence[Record]:
    """The rows under such a header, named by what they hold."""
    if not _has_index(records):
        return records[1:]
    index = next(iter(records[0].fields))
    rest = [
        each._replace(fields={k: v for k, v in each.fields.items() if k != index}, raw="")
        for each in records[1:]
    ]
    return [
        each._replace(fields={index: whole.fields[index], **each.fields}) if each.fields else each
        for whole, each in zip(records[1:], headerless.named(rest, reading), strict=True)
    ]


def _has_index(records: Sequence[Record]) -> bool:
    return not cell_text(next(iter(records[0].fields.values())))
