"""Names for cells that have none. A layout is judged on all rows, and taken only beyond doubt."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice

from toolkit.readers.formats.json_values import BARE_VALUE
from toolkit.readers.labels import LABELS
from toolkit.readers.predictions import classes, scales
from toolkit.readers.predictions.cells import is_number, label_text, mostly, number
from toolkit.readers.predictions.words import labels_of
from toolkit.readers.records import Reading, Record, Unreadable, cell_text, whole_number_text

_PLACEHOLDER = re.compile(rf"{BARE_VALUE}|(column_)?\d+")
_SAMPLED = 200
_Cells = Sequence[object]


def is_headerless(fields: Mapping[str, object]) -> bool:
    """Whether a row's names are only those that a reader gave it."""
    return all(_PLACEHOLDER.fullmatch(name) for name in fields)


def named(records: Sequence[Record], reading: Reading) -> Sequence[Record]:
    """The records under the names of --columns, or under those that their content shows."""
    sound = [record.fields for record in records if record.fields]
    if not sound or not all(map(is_headerless, sound)):
        return records
    if not reading.columns and _are_replies(records, reading):
        return [Record(record.line, {"prediction": record.raw}, record.raw) for record in records]
    if not reading.columns and any(
        path and _PLACEHOLDER.fullmatch(path.partition(".")[0])
        for path in (reading.label_column, reading.score_column)
    ):
        return records
    names = reading.columns or _layout([_cells(fields) for fields in sound], reading)
    return [_under(names, record) if record.fields else record for record in records]


def _are_replies(records: Sequence[Record], reading: Reading) -> bool:
    """Whether each line is a reply, which its spaces or commas only seemed to divide."""
    top = records[:_SAMPLED]
    firsts = [re.split(r"[\s,;|]", record.raw.strip())[0] for record in top]
    if any(re.search(r'^$|^["\[{]|\d', first) for first in firsts) or "\t" in top[0].raw:
        return False
    are_ids = len(set(firsts)) == len(firsts) and not any(record.problem for record in top)
    has_numbers = mostly(is_number, (re.split(r"[\s,;|]", r.raw.strip())[-1] for r in top))
    has_spaces = any(" " in record.raw.strip() for record in top)
    is_prose = has_spaces and not are_ids and not has_numbers
    return is_prose and _are_labels([record.raw for record in top], reading)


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


def _layout(rows: Sequence[_Cells], reading: Reading) -> Sequence[str]:
    width = len(next((row for row in rows if any(map(cell_text, row))), rows[0]))
    rows = [row for row in rows if len(row) == width]
    kinds = [_kind(column, reading) for column in zip(*rows, strict=True)]
    match kinds:
        case ["scores"]:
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
        case ["integer" | "text", "scores"]:
            return ["id", "scores"]
        case ["integer" | "text", "label", "integer" | "fraction"]:
            return ["id", "prediction", "confidence"]
        case ["label", "fraction"]:
            return ["prediction", "confidence"]
    # Whole numbers in the first column may be ids, unless each row sums to 1 or to 100.
    if {*kinds} <= {"integer", "fraction"} and (
        kinds[0] == "fraction" or reading.scores or all(map(_is_distribution, rows))
    ):
        return [f"score_{index}" for index in range(width)]
    raise Unreadable(
        f"has {width} {'column' if width == 1 else 'columns'} and no header that is known. "
        "Name the columns with --columns, as in --columns id,gold,prediction,confidence, "
        "or name the prediction's with --label-column. --columns prediction reads whole lines."
    )


def _kind(column: _Cells, reading: Reading) -> str:
    top = list(islice(filter(cell_text, column), _SAMPLED))
    if mostly(classes.entries, top):
        return "scores"
    if mostly(lambda cell: is_number(label_text(cell)), top):
        numbers = filter(is_number, (whole_number_text(label_text(cell)) for cell in column))
        return "integer" if all(re.fullmatch(r"\d+|-1", each) for each in numbers) else "fraction"
    return "label" if _are_labels(top, reading) else "text"


def _are_labels(cells: _Cells, reading: Reading) -> bool:
    filled = [cell for cell in cells if cell_text(cell)]
    return 2 * sum(x in LABELS for x in labels_of(filled, reading, replies=True)) > len(filled)


def _is_distribution(row: _Cells) -> bool:
    try:
        values = [number(cell) for cell in row]
    except ValueError:
        return False
    return any(scales.is_distribution([each / whole for each in values]) for whole in (1, 100))
