"""Another system's predictions, in whatever form it wrote them.

`headerless` names the cells that have no names, `rows` takes what each row states, with `classes`
for its class scores and `confidences` for a second file, and `decisions` fills in the rest.
"""

import logging
import re
from collections.abc import Sequence
from dataclasses import replace

from toolkit.readers import formats
from toolkit.readers.predictions import decisions, headerless
from toolkit.readers.predictions.confidences import with_confidences
from toolkit.readers.predictions.decisions import Prediction
from toolkit.readers.predictions.rows import Row, RowReader
from toolkit.readers.records import Reading, Record, Unreadable

__all__ = ["Prediction", "read"]

log = logging.getLogger(__name__)

_RTE_HEADING = re.compile(r"ranked:\s*(yes|no)\s*", re.IGNORECASE)
_PROBLEMS_SHOWN = 5


def read(source: object, reading: Reading, confidences: object = None) -> list[Prediction]:
    """The predictions in a path, or in data in memory."""
    reader = RowReader(reading)
    reading = replace(reading, may_lack_header=True)
    with formats.open_table(source, reading, reader.is_header) as table:
        records: Sequence[Record] = list(table.records)
        heading = _RTE_HEADING.fullmatch(records[0].raw) if records else None
        records = headerless.named(records[1:] if heading else records, reading.columns)
        rows = _rows(records, reader, table.unit)
    if confidences is not None:
        rows = with_confidences(rows, confidences)
    predictions = decisions.decided(rows, reader.labels.meanings())
    if heading and heading[1].lower() == "yes":
        predictions = decisions.scored_by_rank(predictions)
    log.info(
        "Read %s predictions: %s; %s; by %s.",
        f"{len(rows):,}",
        "RTE run file" if heading else table.format,
        ", ".join(f"{role}={name}" for role, name in reader.used.items()),
        "position" if rows[0].pair_id is None else "id",
    )
    return predictions


def _rows(records: Sequence[Record], reader: RowReader, unit: str) -> list[Row]:
    if not records:
        raise Unreadable("holds no predictions. Check that it is the right file.")
    rows, problems = [], []
    for record in records:
        try:
            rows.append(reader.row(record))
        except ValueError as problem:
            problems.append(f"  {unit} {record.line}: {problem}")
    if names := next((list(record.fields) for record in records if record.fields), None):
        reader.require_columns(names)
    if problems:
        count = f"has {len(problems):,} bad {'row' if len(problems) == 1 else 'rows'}"
        lines = [f"{count} among {len(records):,}:", *problems[:_PROBLEMS_SHOWN], "Mend them."]
        raise Unreadable("\n".join(lines))
    if len({row.pair_id is None for row in rows}) > 1:
        raise Unreadable("has ids in some rows only. Give each row one, or none.")
    return rows
