"""Names for cells that have none. A layout is judged on all rows, and taken only beyond doubt."""

import re
from collections.abc import Callable, Mapping, Sequence

from toolkit.readers import labels
from toolkit.readers.formats.json_values import BARE_VALUE
from toolkit.readers.predictions import classes
from toolkit.readers.predictions.cells import is_number, label_text
from toolkit.readers.records import Record, Unreadable, cell_text, whole_number_text

_PLACEHOLDER = re.compile(rf"{BARE_VALUE}|(column_)?\d+")
_Cells = Sequence[object]


def named(records: Sequence[Record], given: Sequence[str] | None) -> Sequence[Record]:
    """The records under the `given` names, or under those that their content shows."""
    sound = [record.fields for record in records if record.fields]
    if not sound or not all(_PLACEHOLDER.fullmatch(name) for fields in sound for name in fields):
        return records
    names = given or _layout([_cells(fields) for fields in sound])
    return [_under(names, record) if record.fields else record for record in records]


def _cells(fields: Mapping[str, object]) -> _Cells:
    bare = fields.get(BARE_VALUE)
    if isinstance(bare, list | tuple) and bare and not isinstance(bare[0], Mapping):
        return bare
    return list(fields.values())


def _under(names: Sequence[str], record: Record) -> Record:
    cells = _cells(record.fields)
    if len(cells) != len(names):
        return record._replace(fields={}, problem=f"{len(cells)} values where {len(names)} are due")
    return record._replace(fields=dict(zip(names, cells, strict=True)))


def _layout(rows: Sequence[_Cells]) -> Sequence[str]:
    width = len(rows[0])
    rows = [row for row in rows if len(row) == width]
    kinds = [_kind(column) for column in zip(*rows, strict=True)]
    match kinds:
        case ["list"]:
            return ["scores"]
        case ["label" | "integer"]:
            return ["prediction"]
        case ["fraction"]:
            raise Unreadable(
                "has one number to a row. If it is the probability of entailment, give "
                "--columns score; if it is a confidence, give the file to --confidences."
            )
        case ["integer" | "text", "label"] | ["text", "integer"]:
            return ["id", "prediction"]
        case ["integer" | "text", "label", "integer" | "fraction"]:
            return ["id", "prediction", "confidence"]
        case ["label", "fraction"]:
            return ["prediction", "confidence"]
    # Whole numbers in the first column may be ids, unless each row sums to 1.
    if {*kinds} <= {"integer", "fraction"} and (
        kinds[0] == "fraction" or all(map(_is_distribution, rows))
    ):
        return [f"score_{index}" for index in range(width)]
    raise Unreadable(
        f"has {width} {'column' if width == 1 else 'columns'} and no header that is known. "
        "Name the columns with --columns, as in --columns id,gold,prediction,confidence, "
        "or name the prediction's with --label-column."
    )


def _kind(column: _Cells) -> str:
    """What most of a column is, so that a stray cell is reported as a bad row."""
    filled = [cell for cell in column if cell_text(cell)]

    def mostly(test: Callable[[object], bool]) -> bool:
        return 2 * sum(map(test, filled)) > len(filled)

    if mostly(lambda cell: isinstance(cell, list | tuple)):
        return "list"
    if mostly(lambda cell: is_number(label_text(cell))):
        numbers = filter(is_number, (whole_number_text(label_text(cell)) for cell in filled))
        return "integer" if all(re.fullmatch(r"\d+|-1", each) for each in numbers) else "fraction"
    return "label" if mostly(lambda cell: labels.is_spelling(cell_text(cell))) else "text"


def _is_distribution(row: _Cells) -> bool:
    return all(map(is_number, row)) and classes.are_probabilities(
        [float(cell_text(cell)) for cell in row]
    )
