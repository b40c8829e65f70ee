"""A file of corrected labels and notes, as the report's explorer saves it or a user types it."""

import logging
from dataclasses import dataclass, replace
from pathlib import Path

from toolkit.readers import formats, values
from toolkit.readers.answers import names
from toolkit.readers.columns import PAIR_COLUMNS, Columns
from toolkit.readers.labels import Labels
from toolkit.readers.records import Reading, Record, Unreadable, cell_text, counted
from toolkit.readers.records import whole_number_text as id_text

log = logging.getLogger(__name__)

_COLUMNS = {
    "id": "pairid answerid id uid idx index guid",
    "gold": "correctedlabel correctedgold correction newlabel newgold gold goldlabel label "
    + " ".join(f"{word} is{word}" for word in names.SUPPORTED.split()),
    "spans": f"{names.SPANS} spans",
    "note": "note notes comment comments",
    "dataset": "dataset",
    "text": PAIR_COLUMNS["text"],
    "hypothesis": PAIR_COLUMNS["hypothesis"],
    "answer": "answer",
    "seen_gold": "seengold",
    "seen_note": "seennote",
    "seen_original_gold": "seenoriginalgold",
}
_PARTS = ("gold", "note")
# A mark with these keys alone was made in an explorer that showed nothing stored.
_BLIND_MARK = {"dataset", "pair_id", "text", "hypothesis", *_PARTS}


@dataclass(frozen=True)
class Annotation:
    """What to keep on a pair. None leaves a part as it is, and an empty string deletes it.

    `spans` and `answer` are cells as they were given, and count only in a set of answers.
    The `seen_` parts are what its author saw: empty for nothing, and None where that is not known.
    """

    pair_id: str
    gold: str | None
    note: str | None
    spans: object = None
    answer: object = None
    text: str | None = None
    hypothesis: str | None = None
    seen_gold: str | None = None
    seen_note: str | None = None
    seen_original_gold: str | None = None


def read(path: Path, dataset: str) -> list[Annotation]:
    """The rows on one dataset. One bad row refuses the file."""
    roles, labels = Columns(_COLUMNS, chosen={}, required=["id"]), Labels(None)
    found: dict[str, Annotation] = {}
    others = 0
    with formats.open_table(path, Reading(), roles.is_header) as table:
        for record in table.records:
            try:
                each = _annotation(record, roles, labels, dataset)
                if (
                    each
                    and (each.gold, each.note, each.spans) != (None, None, None)
                    and found.setdefault(each.pair_id, each) != each
                ):
                    raise ValueError(f"an earlier row says otherwise of pair {each.pair_id}")
            except ValueError as problem:
                raise Unreadable(
                    f"is not read, because of {table.unit} {record.line}: {problem}. Mend it."
                ) from None
            others += each is None
        if not found:
            raise Unreadable(
                f"has no label or note on {dataset}. "
                "Check the dataset's name, and give the columns pair_id, gold and note."
            )
    if others:
        log.warning("Passed over %s on other datasets.", counted(others, "row"))
    meanings = labels.meanings()
    return [replace(each, gold=each.gold and meanings[each.gold]) for each in found.values()]


def _annotation(record: Record, roles: Columns, labels: Labels, dataset: str) -> Annotation | None:
    if record.problem:
        raise ValueError(record.problem)
    cells = {role: record.fields[name] for role, name in roles.of(record.fields).items()}
    if cell_text(cells.get("dataset")) not in ("", dataset):
        return None
    if not (pair_id := id_text(cells.get("id"))):
        raise ValueError("it has no pair_id")
    if id_text(cells.get("gold")).isdecimal():
        raise ValueError("its label is a number, where a word is needed")
    sides = {
        side: _sentence(side, cells[side])
        for side in ("text", "hypothesis")
        if cell_text(cells.get(side))
    }
    seen = {role: cell_text(cell) for role, cell in cells.items() if role.startswith("seen_")}
    parts = {
        "gold": labels.spelling(cells.get("gold")),
        "note": cell_text(cells.get("note")) or None,
    }
    for part in _PARTS:
        if part in cells and f"seen_{part}" in seen:
            is_untouched = cell_text(cells[part]) == seen[f"seen_{part}"]
            parts[part] = None if is_untouched else parts[part] or ""
    if seen or record.fields.keys() == _BLIND_MARK:
        seen = {f"seen_{part}": "" for part in _PARTS} | seen
    spans, answer = (cells[x] if cell_text(cells.get(x)) else None for x in ("spans", "answer"))
    return Annotation(pair_id, spans=spans, answer=answer, **parts, **sides, **seen)


def _sentence(side: str, cell: object) -> str:
    """An answer and its sources are stored exactly as they came, and may be longer than a pair."""
    is_text = isinstance(cell, str) and values.is_unicode(cell)
    return str(cell) if is_text else values.sentence(side, cell)
