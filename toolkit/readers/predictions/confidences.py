"""A second file, with a confidence to a row: by position, or after an id."""

from collections.abc import Sequence
from dataclasses import replace

from toolkit.readers import formats
from toolkit.readers.predictions.cells import is_number, number
from toolkit.readers.predictions.rows import Row
from toolkit.readers.records import Reading, Unreadable, whole_number_text

_Lines = Sequence[Sequence[object]]


def with_confidences(rows: Sequence[Row], source: object) -> list[Row]:
    """The rows, each with its confidence from a path or from data in memory."""
    with formats.open_table(source, Reading(may_lack_header=True), _is_header) as table:
        lines: _Lines = [list(record.fields.values()) or [record.raw] for record in table.records]
        if len(lines) != len(rows):
            raise Unreadable(
                f"has {len(lines):,} confidences for {len(rows):,} predictions. Give one for each."
            )
        if len(lines[0]) > 1:
            lines = _in_order_of(rows, lines)
        try:
            values = [number(line[-1]) for line in lines]
        except ValueError as error:
            raise Unreadable(
                f"is no list of confidences: {error}. Give a number to a line."
            ) from error
    return [replace(row, confidence=value) for row, value in zip(rows, values, strict=True)]


def _is_header(cells: Sequence[str]) -> bool:
    return bool(cells) and cells[-1].strip().isidentifier() and not is_number(cells[-1])


def _in_order_of(rows: Sequence[Row], lines: _Lines) -> _Lines:
    by_id = {whole_number_text(line[0]): line for line in lines}
    if by_id.keys() != {row.pair_id for row in rows}:
        raise Unreadable("has other ids than the predictions. Give the same ids, or bare numbers.")
    return [by_id[str(row.pair_id)] for row in rows]
