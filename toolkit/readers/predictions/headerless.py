"""Finds the rows of a source that may have no header, and names their cells by what they hold."""

import re
from collections.abc import Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from toolkit.readers.formats.json_values import BARE_VALUE
from toolkit.readers.labels import LABELS
from toolkit.readers.predictions import classes, scales
from toolkit.readers.predictions.cells import SAMPLED, is_number, label_text, mostly, number
from toolkit.readers.predictions.words import labels_of
from toolkit.readers.records import HEADER_WITHIN, Reading, Record, Table, Unreadable, cell_text

_PLACEHOLDER = re.compile(rf"{BARE_VALUE}|(column_)?\d+")
_RTE_HEADING = re.compile(r"(?i)ranked:\s*(yes|no)\s*")
_GRIDS = ("CSV", "TSV", "text", "xlsx")
_SHAPES = {
    "scores": "scores",
    "label|integer|text": "prediction",
    "label fraction": "prediction confidence",
    "text integer": "id prediction",
    "(integer|text) label": "id prediction",
    "(integer|text) scores": "id scores",
    "(integer|text) label (integer|fraction)": "id prediction confidence",
}
_CHECKERS_SHAPES = {"fraction": "score", "(integer|text) fraction": "id score"}


class Body(NamedTuple):
    """A source's rows. With `may_have_header`, the first is such as `0`, which may be no row."""

    records: Sequence[Record]
    form: str
    is_ranked: bool
    may_have_header: bool


def body(table: Table, reading: Reading, *, of_answers: bool = False) -> Body:
    """The rows below any titles, under the names of their header, of --columns or of content."""
    records, form = list(table.records), table.format
    if heading := records and _RTE_HEADING.fullmatch(records[0].raw):
        records, form = records[1:], "RTE run file"
    is_bare = all(_PLACEHOLDER.fullmatch(name) for each in records for name in each.fields)
    may_have_header = False
    if form.startswith(_GRIDS) and (is_bare or reading.columns):
        records, may_have_header = _without_frame_header(records) if is_bare else (records, False)
        records = _without_titles(records, reading)
    if not records:
        raise Unreadable("holds no predictions. Check that it is the right file.")
    chosen = (reading.label_column or reading.score_column or "").partition(".")[0]
    if is_bare and any(each.fields for each in records) and not _PLACEHOLDER.fullmatch(chosen):
        rows = [_cells(each) for each in records if each.fields]
        names = reading.columns or _names(rows, reading, of_answers)
        records = [_under(names, each) if each.fields else each for each in records]
    return Body(records, form, bool(heading and heading[1].lower() == "yes"), may_have_header)


def _without_titles(records: list[Record], reading: Reading) -> list[Record]:
    def is_data(record: Record) -> bool:
        cells = [*re.split(r"[\t,;|]", record.raw), *map(cell_text, record.fields.values())]
        labels = labels_of(cells, reading, replies=False)
        return is_number(re.split(r"[\s,;|]", record.raw.strip())[0]) or bool({*labels} & {*LABELS})

    def is_title(record: Record) -> bool:
        return sum(map(bool, map(cell_text, record.fields.values()))) < 2 and not is_data(record)

    count = len(list(takewhile(is_title, records[:HEADER_WITHIN])))
    below = records[count:HEADER_WITHIN]  # among replies, one without a label is no title
    return records[count:] if below and all(map(is_data, below)) else records


def _without_frame_header(records: list[Record]) -> tuple[list[Record], bool]:
    """A data frame without names is saved under `0,1,2`, and with its index under `,0,1,2`."""
    first = [cell_text(each) for each in _cells(records[0])] if len(records) > 1 else []
    counts = first[1:] if first[:1] == [""] else first
    if not counts or counts != [str(n) for n in range(len(counts))]:
        return records, False
    if counts != first:
        if any(cell_text(_cells(x)[0]) != str(n) for n, x in enumerate(records[1:]) if x.fields):
            raise Unreadable(
                "is a data frame whose columns have no names, and whose index does not count its "
                "rows. Name the columns, as in id and prediction, or save it with index=False."
            )
        return [x._replace(fields=dict([*x.fields.items()][1:])) for x in records[1:]], False
    is_no_row = len(counts) > 2 or not all(map(is_number, _cells(records[1])))
    return (records[1:], False) if is_no_row else (records, True)


def _cells(record: Record) -> Sequence[object]:
    bare = record.fields.get(BARE_VALUE)
    if isinstance(bare, list | tuple) and bare and not isinstance(bare[0], dict):
        return bare
    return list(record.fields.values())


def _under(names: Sequence[str], record: Record) -> Record:
    if len(cells := _cells(record)) != len(names):
        return record._replace(fields={}, problem=f"{len(cells)} values where {len(names)} are due")
    return record._replace(fields=dict(zip(names, cells, strict=True)))


def _names(rows: Sequence[Sequence[object]], reading: Reading, of_answers: bool) -> Sequence[str]:
    width = len(next((row for row in rows if any(map(cell_text, row))), rows[0]))
    rows = [row for row in rows if len(row) == width]
    if width > 1 and not any(cell_text(row[-1]) for row in rows):  # a delimiter ends each line
        return [*_names([row[:-1] for row in rows], reading, of_answers), f"column_{width}"]
    kinds = [_kind(column, reading) for column in zip(*rows, strict=True)]
    for shape, names in (_SHAPES | (_CHECKERS_SHAPES if of_answers else {})).items():
        if re.fullmatch(shape, " ".join(kinds)):
            return names.split()
    if kinds == ["fraction"]:
        raise Unreadable(
            "has one number to a row. If it is the probability of entailment, give "
            "--columns score; if it is a confidence, give the file to --confidences."
        )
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


def _kind(column: Sequence[object], reading: Reading) -> str:
    top = list(islice(filter(cell_text, column), SAMPLED))
    if mostly(classes.entries, top):
        return "scores"
    if mostly(lambda cell: is_number(label_text(cell)), top):
        numbers = filter(is_number, map(label_text, column))
        return "integer" if all(re.fullmatch(r"(\d+|-1)(\.0)?", x) for x in numbers) else "fraction"
    labels = labels_of(top, reading, replies=True)
    return "label" if 2 * sum(each in LABELS for each in labels) > len(top) else "text"


def _is_distribution(row: Sequence[object]) -> bool:
    try:
        return any(scales.is_distribution([number(x) / whole for x in row]) for whole in (1, 100))
    except ValueError:
        return False
