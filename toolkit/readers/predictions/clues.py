"""What a source's rows tell of the pairs that they are about."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from toolkit.readers.predictions import names
from toolkit.readers.predictions.agreement import differing
from toolkit.readers.predictions.cells import Column, cell, structure
from toolkit.readers.predictions.decisions import Prediction
from toolkit.readers.predictions.layouts import Layout
from toolkit.readers.predictions.roles import Roles
from toolkit.readers.predictions.words import labels_of
from toolkit.readers.records import Reading, cell_text, whole_number_text


@dataclass(frozen=True)
class Clues:
    """Columns by which rows are matched to pairs, and by which the match is checked.

    `id` is the column that was taken for ids; `is_chosen` if the user or the layout said so.
    `spare_keys` are the unread columns in which no value is repeated. A `prompt` holds the
    sentences among other words.
    """

    places: Sequence[str]
    answered: Sequence[bool]
    id: Column | None
    is_chosen: bool
    count_from: int | None
    spare_keys: Sequence[Column]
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
    return Clues(
        places=[f"{unit} {record.line}" for record in layout.records],
        answered=[each.label is not None for each in predictions],
        id=ids if any(ids.values) else None,
        is_chosen=bool(reading.id_column or layout.columns),
        count_from=count_from if reading.count_from is None else reading.count_from,
        spare_keys=[each for each in spare if _is_key(each, len(roles.rows))],
        sentences={side: found for side in ("text", "hypothesis") if (found := texts(side))},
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


def _is_key(column: Column, sound_rows: int) -> bool:
    return len(set(column.values) - {None}) == sound_rows
