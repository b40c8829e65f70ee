"""Another system's predictions, in whatever form it wrote them.

One rule holds for all forms: say how the source was read, refuse what has two readings, keep what
lets it be checked, and alter no number.

`titles`, `frame_header` and `headerless` find the table, `layouts` knows what harnesses and chat
APIs write, and `roles` which column holds what. `rows` takes what each row states, with `replies`
and `prose` for a label among other words. `numbers` settles what the scores mean, `decisions` fills
in the rest, and `clues` keeps what ties a row to its pair. `account` tells the user.
"""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from toolkit.errors import ToolkitError, UsageError
from toolkit.readers import formats
from toolkit.readers.predictions import (
    account,
    clues,
    decisions,
    frame_header,
    headerless,
    layouts,
    names,
    numbers,
    roles,
    scales,
    titles,
)
from toolkit.readers.predictions.clues import Clues
from toolkit.readers.predictions.confidences import with_confidences
from toolkit.readers.predictions.decisions import Prediction
from toolkit.readers.predictions.rows import RowReader, refusal
from toolkit.readers.records import Reading, Record, Table, Unreadable, counted

__all__ = ["Clues", "Prediction", "Submission", "read"]

log = logging.getLogger(__name__)

_RTE_HEADING = re.compile(r"ranked:\s*(yes|no)\s*", re.IGNORECASE)
_GRIDS = ("CSV", "TSV", "text", "xlsx")


@dataclass(frozen=True)
class Submission:
    """A source's predictions, not yet matched to pairs.

    `if_all_right` is the refusal that is due if they turn out to be the gold labels.
    `if_header` has the names of the columns if the first row may be a data frame's header instead;
    none if the user gave them.
    """

    title: str
    predictions: list[Prediction]
    clues: Clues
    order: Sequence[str] | None
    words: Mapping[str, str]
    states_labels: bool
    has_probabilities: bool
    may_be_gold: bool
    if_all_right: str | None
    if_header: Sequence[str] | None = None


def read(source: object, reading: Reading, confidences: object = None) -> Submission:
    """The predictions in a path, or in data in memory."""
    _check(source, reading)
    reading = replace(reading, may_lack_header=True)
    title = formats.title(source)
    with formats.open_table(source, reading, partial(names.is_header, reading=reading)) as table:
        records, form, is_ranked = _body(table, reading)
        layout = layouts.recognised(headerless.named(records, reading), reading)
        if not any(record.fields for record in layout.records):
            raise refusal([(r.line, r.problem) for r in records], len(records), table.unit)
        found = roles.find(layout, reading)
        reader = RowReader(layout, found, reading)
        rows = reader.rows(table.unit, reading.skip_bad)
        if confidences is not None:
            rows = with_confidences(rows, confidences)
        meanings, notes = reader.words.meanings(), {}
        if class_names := found.columns.get("classes") or list(found.class_columns):
            named = layout.scale or scales.named_by(class_names)
            rows, scale = numbers.with_probabilities(rows, reading.scores, named, reader.is_ranked)
            notes["classes"] = scale + account.order_of(rows, meanings, reader.is_ranked)
        elif reading.labels:
            notes["label"] = f"any integers as {','.join(reading.labels)}"
        if any(row.score is not None for row in rows):
            rows, notes["score"] = numbers.with_scores(rows, meanings, found, reading)
    predictions = decisions.decided(rows, meanings)
    if names.is_of_entailment(found.name("score")) and scales.named_by([found.name("score")]):
        predictions = decisions.with_score_as_probability(predictions)
    if is_ranked:
        predictions = decisions.scored_by_rank(predictions)
    kind = form if (layout.title or "") in form else f"{form}, {layout.title}"
    parts = filter(None, [kind, *account.columns(found, notes), account.confidence_note(rows)])
    log.info("Read %s: %s.", counted(len(rows), "prediction"), "; ".join(parts))
    told = clues.gathered(layout, found, reading, predictions, table.unit)
    doubt = account.other_reading(found, reading, predictions, notes.get("score"))
    header = None
    if form == table.format and form.startswith(_GRIDS) and frame_header.may_be_first(records):
        header = [] if reading.columns else list(layout.records[0].fields)
    own = {
        word: label for word, label in meanings.items() if label not in reading.label_map.values()
    }
    return Submission(
        title,
        predictions,
        told,
        order=reading.labels if reader.words.has_integers else None,
        words=own | dict(reading.label_map),
        states_labels=any(row.spelling for row in rows),
        has_probabilities=not is_ranked and all(map(decisions.has_probability, rows)),
        may_be_gold=not reading.label_column
        and bool(names.among([found.name("label")], f"{names.MAYBE_GOLD} answer output")),
        if_all_right=doubt,
        if_header=header,
    )


def _check(source: object, reading: Reading) -> None:
    if reading.scores not in (None, scales.PROBABILITIES, scales.LOGITS):
        raise UsageError(f"--scores is {reading.scores!r}. Give probabilities or logits.")
    if reading.count_from not in (None, 0, 1):
        raise UsageError(f"--count-from is {reading.count_from!r}. Give 0 or 1.")
    if reading.only is not None and "=" not in str(reading.only):
        raise UsageError(f"--only is {reading.only!r}. Give FIELD=VALUE, as in --only epoch=1.")
    if isinstance(source, Path) and source.suffix == ".eval":
        raise ToolkitError(
            f"{source} is an Inspect log in its packed form. Write it as JSON with "
            f"`inspect log dump {source} > log.json`, and import that."
        )


def _body(table: Table, reading: Reading) -> tuple[Sequence[Record], str, bool]:
    """The rows, what their form is called, and whether their order is a ranking."""
    records: Sequence[Record] = list(table.records)
    form, is_ranked = table.format, False
    if records and (heading := _RTE_HEADING.fullmatch(records[0].raw)):
        records, form, is_ranked = records[1:], "RTE run file", heading[1].lower() == "yes"
    elif records and form.startswith(_GRIDS) and frame_header.is_first(records):
        records, form = (
            frame_header.rows_below(records, reading),
            f"{form}, columns numbered from 0",
        )
    elif form.startswith(_GRIDS):
        records, form = titles.without(records, form, reading)
    if not records:
        raise Unreadable("holds no predictions. Check that it is the right file.")
    return records, form, is_ranked
