"""What one row states: any of an id, a label, a score, a confidence, class scores and reasons."""

import logging
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from toolkit.readers.predictions import classes
from toolkit.readers.predictions.cells import NO_NUMBER, cell, optional_number
from toolkit.readers.predictions.classes import ClassScores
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


class RowReader:
    """Reads the rows of one source."""

    def __init__(self, layout: Layout, roles: Roles, reading: Reading) -> None:
        self._layout, self._roles = layout, roles
        self.order = reading.labels
        self.words = Words(reading)
        packed = roles.sample(roles.name("classes")) if roles.name("classes") else []
        self.is_ranked = any(map(classes.is_ranking, packed))
        for word in layout.offered:  # beside Neither, False is a contradiction
            with suppress(ValueError, Unreadable):
                self.words.bare(word)
        self.words.note_letters(
            reply_text(self._cell(record, "label"))
            for record in layout.records
            if not layout.options(record.fields)
        )

    def rows(self, unit: str, skip_bad: bool) -> Sequence[Row]:
        """A row for each record. With `skip_bad`, a bad one is kept as no answer."""
        records = self._layout.records
        rows, problems, has_ids = [], [], set()
        for record in records:
            try:
                rows.append(self._row(record))
                has_ids.add(rows[-1].pair_id is not None)
            except ValueError as problem:
                problems.append((record.line, str(problem)))
                rows.append(self._unanswered(record))
        if problems and not (skip_bad and len(problems) < len(records)):
            raise refusal(problems, len(records), unit)
        if len(has_ids) > 1:
            raise Unreadable("has ids in some rows only. Give each row one, or none.")
        if problems:
            count = counted(len(problems), "bad row")
            lines = [f"Warning: {count} kept as no answer, and counted as wrong:"]
            log.warning("%s", "\n".join(lines + _quoted(problems, unit)))
        return rows

    def _row(self, record: Record) -> Row:
        """Raises ValueError for a bad row."""
        used = chain(self._roles.class_columns, *self._roles.columns.values())
        if problem := record.problem_in(used):
            raise ValueError(problem)
        verdict = self._cell(record, "label")
        fault = fault_around(record.fields, self._roles.name("label"))
        spelling, is_reply = self.words.spelling(
            verdict, self._layout.options(record.fields), fault
        )
        row = Row(
            whole_number_text(self._cell(record, "id")) or None,
            spelling,
            optional_number(self._cell(record, "score")),
            optional_number(self._cell(record, "confidence")),
            self._class_scores(record),
            self._rationale(record, verdict if is_reply else None),
        )
        if not (row.spelling or row.classes) and (row.score is None or self._roles.name("label")):
            raise ValueError("it has no prediction")
        return row

    def _unanswered(self, record: Record) -> Row:
        """What can be kept of a bad row."""
        pair_id = whole_number_text(self._cell(record, "id")) or None
        return Row(pair_id, rationale=self._rationale(record, self._cell(record, "label")))

    def _cell(self, record: Record, role: str) -> object:
        return cell(record.fields, self._roles.columns.get(role, ()))

    def _rationale(self, record: Record, reply: object) -> str | None:
        return storable(reply_text(self._cell(record, "rationale")) or reply_text(reply)) or None

    def _class_scores(self, record: Record) -> ClassScores:
        found = classes.entries(self._cell(record, "classes")) or [
            (key, record.fields.get(name)) for name, key in self._roles.class_columns.items()
        ]
        scores = []
        for word, score in classes.named(found, self.order, self.is_ranked):
            if not (spelling := self.words.bare(word)):
                raise ValueError(f"the score {score} has no label")
            scores.append((spelling, score))
        return scores if len(scores) > 1 or self.is_ranked else []


def refusal(problems: Sequence[tuple[int, str | None]], total: int, unit: str) -> Unreadable:
    """The refusal of a source for its bad rows."""
    are_numbers = all((problem or "").endswith(NO_NUMBER) for _, problem in problems)
    remedy = (
        "Mend them, "
        if are_numbers
        else "Mend them, or give --label-map WORD=LABEL for other words, "
    )
    if len(problems) < total:
        remedy += f"or {'give ' * are_numbers}--skip-bad to keep them as no answer."
    else:
        remedy += f"or {'give --score' if are_numbers else '--label'}-column for another column."
    count = f"has {counted(len(problems), 'bad row')} among {total:,}:"
    return Unreadable("\n".join([count, *_quoted(problems, unit), remedy]))


def _quoted(problems: Sequence[tuple[int, str | None]], unit: str) -> list[str]:
    return [f"  {unit} {line}: {problem}" for line, problem in problems[:_PROBLEMS_SHOWN]]


def storable(text: str) -> str:
    """A text without the halves of surrogate pairs that a reply cut short may end in."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)
