"""What one row states: any of an id, a label, a score, a confidence, class scores and reasons."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from toolkit.readers.predictions.cells import NO_NUMBER, cell, optional_number
from toolkit.readers.predictions.classes import ClassScores, spelled
from toolkit.readers.predictions.layouts import Layout
from toolkit.readers.predictions.messages import fault_around, reply_text
from toolkit.readers.predictions.roles import Roles
from toolkit.readers.predictions.words import Words
from toolkit.readers.records import Reading, Record, Unreadable, counted, whole_number_text

log = logging.getLogger(__name__)

_PROBLEMS_SHOWN = 5


@dataclass(frozen=True)
class Row:
    """A row as it was written. What its spellings of labels mean depends on the whole file."""

    pair_id: str | None = None
    spelling: str | None = None
    score: float | None = None
    confidence: float | None = None
    classes: ClassScores = ()
    rationale: str | None = None
    is_probability: bool = False  # whether the score is named as that of entailment


def read(layout: Layout, roles: Roles, words: Words, unit: str, reading: Reading) -> list[Row]:
    """A row for each record. With --skip-bad, a bad one is kept as unanswered."""
    lettered = (each for each in layout.records if not layout.options(each.fields))
    words.prepare(layout.offered, (cell(each.fields, roles.name("label")) for each in lettered))
    rows, problems, has_ids = [], [], set()
    for record in layout.records:
        cells = {role: cell(record.fields, name) for role, name in roles.columns.items()}
        pair_id = whole_number_text(cells.get("id")) or None
        try:
            rows.append(_row(record, pair_id, cells, roles, words, layout.options(record.fields)))
            has_ids.add(pair_id is not None)
        except ValueError as problem:
            problems.append(f"  {unit} {record.line}: {problem}")
            rows.append(Row(pair_id, rationale=_reasons(cells, is_reply=True)))
    count, quoted = counted(len(problems), "bad row"), "\n".join(problems[:_PROBLEMS_SHOWN])
    if problems and not (reading.skip_bad and has_ids):
        remedy = _remedy(problems, is_any_sound=bool(has_ids))
        raise Unreadable(f"has {count} among {len(rows):,}:\n{quoted}\n{remedy}")
    if len(has_ids) > 1:
        raise Unreadable("has ids in some rows only. Give each row one, or none.")
    if problems:
        log.warning("Warning: %s counted as unanswered, and so as wrong:\n%s", count, quoted)
    return rows


def storable(text: str) -> str:
    """A text without the halves of surrogate pairs that a reply cut short may end in."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)


def _row(
    record: Record,
    pair_id: str | None,
    cells: Mapping[str, object],
    roles: Roles,
    words: Words,
    options: Mapping[str, str],
) -> Row:
    """Raises ValueError for a bad row."""
    if problem := record.problem_in([*roles.class_columns, *roles.columns.values()]):
        raise ValueError(problem)
    fault = fault_around(record.fields, roles.name("label")) if roles.name("label") else None
    spelling, is_reply = words.spelling(cells.get("label"), options, fault)
    score, confidence = (optional_number(cells.get(role)) for role in ("score", "confidence"))
    spread = [(key, record.fields.get(name)) for name, key in roles.class_columns.items()]
    scores = spelled(cells.get("classes"), spread, words)
    if not (spelling or scores) and (score is None or roles.name("label")):
        raise ValueError("it has no prediction")
    return Row(pair_id, spelling, score, confidence, scores, _reasons(cells, is_reply))


def _reasons(cells: Mapping[str, object], is_reply: bool) -> str | None:
    reply = cells.get("label") if is_reply else None
    return storable(reply_text(cells.get("rationale")) or reply_text(reply)) or None


def _remedy(problems: Sequence[str], is_any_sound: bool) -> str:
    are_numbers = all(problem.endswith(NO_NUMBER) for problem in problems)
    options = [f"--{'score' if are_numbers else 'label'}-column for another column"]
    options += ["--label-map WORD=LABEL for other words"] * (not are_numbers)
    options += ["--skip-bad to count them as unanswered"] * is_any_sound
    return f"Mend them, or give {', or '.join(options)}."
