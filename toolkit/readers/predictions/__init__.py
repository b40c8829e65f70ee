"""Another system's predictions, in whatever form it wrote them.

One rule holds for all forms: say how the source was read, refuse what has two readings, keep what
lets it be checked, and alter no number.

`headerless` finds the table, `layouts` knows what harnesses and chat APIs write, and `roles` which
column holds what, with `checkers` on a set of answers. `rows` takes what each row states, with
`words` for its label. `numbers` settles what the scores mean, `decisions` fills in the rest, and
`clues` keeps what ties a row to its pair.
"""

import logging
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from toolkit.errors import ToolkitError, UsageError
from toolkit.readers import formats
from toolkit.readers.predictions import (
    checkers,
    decisions,
    headerless,
    layouts,
    names,
    numbers,
    roles,
    rows,
    scales,
)
from toolkit.readers.predictions.clues import Clues, gathered
from toolkit.readers.predictions.confidences import with_confidences
from toolkit.readers.predictions.decisions import Prediction
from toolkit.readers.predictions.words import Words
from toolkit.readers.records import Reading, counted

__all__ = ["Clues", "Prediction", "Submission", "read"]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Submission:
    """A source's predictions, not yet matched to pairs.

    `order` has the labels for its integers, if it has any, and `words` those for its words.
    """

    title: str
    predictions: list[Prediction]
    clues: Clues
    roles: roles.Roles
    order: Sequence[str] | None
    words: Mapping[str, str]
    has_probabilities: bool


def read(
    source: object, reading: Reading, confidences: object = None, answers: Collection[str] = ()
) -> Submission:
    """The predictions in a path, or in data in memory. On a set of `answers`, give their texts."""
    _check(source, reading)
    reading = replace(reading, may_lack_header=True)
    is_header = partial((checkers if answers else names).is_header, reading=reading)
    first = partial(checkers.take_columns, reading=reading, answers=answers) if answers else None
    with formats.open_table(source, reading, is_header) as table:
        body = headerless.body(table, reading, of_answers=bool(answers))
        layout = layouts.recognised(body.records, reading)
        found, words = roles.find(layout, reading, first), Words(reading)
        if answers:
            checkers.require_direction(found, reading)
        stated = rows.read(layout, found, words, table.unit, reading)
        if confidences is not None:
            stated = with_confidences(stated, confidences)
        meanings = words.meanings()
        stated, note = numbers.settled(stated, meanings, found, reading.scores, layout.scale)
    predictions = decisions.decided(stated, meanings)
    if body.is_ranked:
        predictions = decisions.scored_by_rank(predictions)
    order = reading.labels if words.has_integers else None
    parts = [body.form, layout.title, found.account(), note]
    parts += [f"0, 1 and so on are {','.join(order)}"] if order else []
    log.info("Read %s: %s.", counted(len(stated), "prediction"), "; ".join(filter(None, parts)))
    mapped = reading.label_map
    return Submission(
        formats.title(source),
        predictions,
        gathered(layout, found, reading, predictions, table.unit, body.may_have_header),
        found,
        order,
        words={word: x for word, x in meanings.items() if word not in mapped.values()} | {**mapped},
        has_probabilities=not body.is_ranked and all(map(decisions.has_probability, stated)),
    )


def _check(source: object, reading: Reading) -> None:
    if reading.scores not in (None, scales.PROBABILITIES, scales.LOGITS, scales.REVERSED):
        raise UsageError(f"--scores is {reading.scores!r}. Give probabilities, logits or reversed.")
    if reading.count_from not in (None, 0, 1):
        raise UsageError(f"--count-from is {reading.count_from!r}. Give 0 or 1.")
    if reading.only is not None and "=" not in str(reading.only):
        raise UsageError(f"--only is {reading.only!r}. Give FIELD=VALUE, as in --only epoch=1.")
    if isinstance(source, Path) and source.suffix == ".eval":
        raise ToolkitError(
            f"{source} is an Inspect log in its packed form. Write it as JSON with "
            f"`inspect log dump {source} > log.json`, and import that."
        )
