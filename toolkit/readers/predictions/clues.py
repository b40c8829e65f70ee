"""What a source's rows tell of the pairs that they are about."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from toolkit.readers.columns import NO_COLUMN
from toolkit.readers.predictions import names
from toolkit.readers.predictions.agreement import differing
from toolkit.readers.predictions.cells import Column, cell, structure
from toolkit.readers.predictions.decisions import Prediction
from toolkit.readers.predictions.layouts import Layout
from toolkit.readers.predictions.roles import Roles
from toolkit.readers.predictions.words import labels_of
from toolkit.readers.records import Reading, whole_number_text


@dataclass(frozen=True)
class Clues:
    """Columns by which rows are matched to pairs, and by which the match is checked.

    The `id` `is_chosen` if the user or the layout named it. Of the columns that have no role,
    `spare_keys` repeat no value, and `spare_texts` may hold sentences, as a prompt does.
    """

    places: Sequence[str]
    may_have_header: bool
    id: Column | None
    is_chosen: bool
    count_from: int | None
    sentences: Mapping[str, Column]
    gold: Column | None
    spare_keys: Sequence[Column]
    spare_texts: Sequence[Column]


def gathered(
    layout: Layout,
    roles: Roles,
    reading: Reading,
    predictions: Sequence[Prediction],
    unit: str,
    may_have_header: bool,
) -> Clues:
    """The clues of a source whose predictions are read."""

    def column(name: str) -> Column:
        return Column(name, [_text(cell(each.fields, name)) or None for each in layout.records])

    gold = None
    if name := roles.name("gold"):
        gold = Column(name, labels_of(column(name).values, reading, replies=False))
        doubtful = roles.undecided if roles.name("label") else roles.maybe_gold
        is_doubtful = not reading.gold_column and names.among([name], doubtful)
        if is_doubtful and not differing(gold.values, [each.label for each in predictions]):
            gold = None  # it only repeats the decisions
    ids = Column(roles.name("id"), [each.pair_id for each in predictions])
    sentences = {x: column(roles.name(x)) for x in ("text", "hypothesis") if roles.name(x)}
    spare = [column(name) for name in roles.unread] if len(sentences) < 2 else []
    keys = [each for each in spare if len({*each.values} - {None}) == len(roles.rows)]
    texts = [each for each in spare if len({*each.values}) > 1 and not roles.is_numeric(each.name)]
    count_from = layout.count_from if ids.name == (layout.columns or {}).get("id") else None
    return Clues(
        places=[f"{unit} {record.line}" for record in layout.records],
        may_have_header=may_have_header,
        id=ids if any(ids.values) else None,
        is_chosen=bool(reading.id_column or layout.columns),
        count_from=count_from if reading.count_from is None else reading.count_from,
        sentences=sentences,
        gold=gold,
        spare_keys=[] if reading.id_column or layout.columns else keys,
        spare_texts=[] if NO_COLUMN in (reading.text_column, reading.hypothesis_column) else texts,
    )


def _text(value: object) -> str:
    """All the words in a cell, which may be a list of sentences or of messages."""
    if isinstance(value, str) and re.match(r"""\[["']""", value):
        value = structure(value)
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return " ".join(map(_text, value))
    return whole_number_text(value)
