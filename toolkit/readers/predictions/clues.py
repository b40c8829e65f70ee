"""What a source's rows tell of the pairs that they are about."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from toolkit.readers.columns import NO_COLUMN
from toolkit.readers.predictions import names
from toolkit.readers.predictions.agreement import differing
from toolkit.readers.predictions.cells import Column, cell, is_number, mostly, structure
from toolkit.readers.predictions.decisions import Prediction
from toolkit.readers.predictions.layouts import Layout
from toolkit.readers.predictions.roles import Roles
from toolkit.readers.predictions.words import labels_of
from toolkit.readers.records import Reading, cell_text, whole_number_text

_MOST_CLASSES = 3


@dataclass(frozen=True)
class Clues:
    """Columns by which rows are matched to pairs, and by which the match is checked.

    `id` is the column that was taken for ids; `is_chosen` if the user or the layout said so.
    `spare_keys` are the unread columns in which no value is repeated, and `numberings` those of
    them that are no rank or class. A `prompt` holds the sentences among other words, and any of the
    `spare_texts` may.
    """

    places: Sequence[str]
    answered: Sequence[bool]
    id: Column | None
    is_chosen: bool
    count_from: int | None
    spare_keys: Sequence[Column]
    numberings: Sequence[Column]
    spare_texts: Sequence[Column]
    sentences: Mapping[str, Column]
    prompt: Column | None
    gold: Column | None


def gathered(
    layout: Layout, roles: Roles, reading: Reading, predictions: Sequence[Prediction], unit: str
) -> Clues:
    """The clues of a source whose predictions are read."""

    def cells(columns: Sequence[str]) -> list[object]:
        return [cell(record.fields, columns) for record in layout.records]

    def texts(role: str) -> Column | None:
        if not roles.name(role):
            return None
        return Column(roles.name(role), [_text(c) or None for c in cells(roles.columns[role])])

    gold = None
    if name := roles.name("gold"):
        gold = Column(name, labels_of(cells(roles.columns["gold"]), reading, replies=False))
        doubtful = "label" if roles.name("label") else names.MAYBE_GOLD
        is_doubtful = not reading.gold_column and names.among([name], doubtful)
        if is_doubtful and not differing(gold.values, [each.label for each in predictions]):
            gold = None  # it only repeats the decisions
    ids = Column(roles.name("id"), [each.pair_id for each in predictions])
    spare = (
        Column(name, [_key(each) for each in cells([name])])
        for name in ([] if reading.id_column else roles.unread)
    )
    count_from = layout.count_from if ids.name == (layout.columns or {}).get("id") else None
    keys = [each for each in spare if _is_key(each, len(roles.rows))]
    sentences = {side: found for side in ("text", "hypothesis") if (found := texts(side))}
    is_settled = len(sentences) > 1 or reading.id_column not in (None, NO_COLUMN)
    is_waived = NO_COLUMN in (reading.text_column, reading.hypothesis_column)
    worded = (
        Column(name, [_text(each) or None for each in cells([name])])
        for name in ([] if is_settled or is_waived else roles.unread)
        if not mostly(is_number, roles.sample(name))
    )
    return Clues(
        places=[f"{unit} {record.line}" for record in layout.records],
        answered=[each.label is not None for each in predictions],
        id=ids if any(ids.values) else None,
        is_chosen=bool(reading.id_column or layout.columns),
        count_from=count_from if reading.count_from is None else reading.count_from,
        spare_keys=keys,
        numberings=[each for each in keys if not _is_rank_or_class(each, predictions)],
        spare_texts=[each for each in worded if len(set(each.values)) > 1],
        sentences=sentences,
        prompt=texts("prompt"),
        gold=gold,
    )


def _text(value: object) -> str:
    """All the words in a cell, which may be a list of sentences or of messages."""
    if isinstance(value, str) and re.match(r"""\[["']""", value):
        parts = structure(value)
        return value if isinstance(parts, str) else _text(parts)
    if isinstance(value, Mapping):
        value = list(value.values())
    return " ".join(map(_text, value)) if isinstance(value, list | tuple) else cell_text(value)


def _key(value: object) -> str | None:
    return whole_number_text(value) or None if isinstance(value, str | int | float) else None


def _is_rank_or_class(column: Column, predictions: Sequence[Prediction]) -> bool:
    """Whether a column of distinct numbers follows from the predictions."""
    if re.search(r"(?i)rank|class|label", column.name):
        return True
    if not all(each and each.isdecimal() for each in column.values):
        return False
    if len({each.label for each in predictions}) == len(predictions):
        return True
    order = sorted(range(len(predictions)), key=lambda row: int(column.values[row] or 0))
    for measure in ("score", "confidence"):
        values = [getattr(predictions[row], measure) or 0 for row in order]
        if len(set(values)) > _MOST_CLASSES and sorted(values) in (values, values[::-1]):
            return True
    return False


def _is_key(column: Column, sound_rows: int) -> bool:
    return len(set(column.values) - {None}) == sound_rows
