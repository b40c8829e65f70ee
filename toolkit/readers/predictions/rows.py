"""What one row states: any of an id, a label, a score, a confidence and class scores."""

from collections.abc import Sequence
from dataclasses import dataclass

from toolkit.readers.columns import PAIR_COLUMNS, Columns
from toolkit.readers.labels import Labels
from toolkit.readers.predictions import classes
from toolkit.readers.predictions.cells import label_text, optional_number
from toolkit.readers.predictions.classes import ClassScores
from toolkit.readers.records import Reading, Record, Unreadable, simplified, whole_number_text

# Submissions to some leaderboards put the prediction under one of these names.
_MAYBE_GOLD = ("label", "goldlabel")
# Each role's names, in simplified form, the likeliest first.
_COLUMNS = {
    "id": PAIR_COLUMNS["id"],
    "label": "prediction predictions pred preds predictedlabel predlabel predicted ypred output "
    f"judgment {' '.join(_MAYBE_GOLD)}",
    "confidence": "confidence conf",
    "score": "score probability prob pentailment",
    "classes": "probabilities probs logits scores",
}


@dataclass(frozen=True)
class Row:
    """A row as it was written. What its `spelling` of a label means depends on the whole file."""

    pair_id: str | None
    spelling: str | None
    score: float | None
    confidence: float | None
    classes: ClassScores


class RowReader:
    """Reads the rows of one source, and notes which columns it `used`."""

    def __init__(self, reading: Reading) -> None:
        chosen = {"id": reading.id_column, "label": reading.label_column}
        self._roles = Columns(_COLUMNS, chosen, required=())
        self._reading = reading
        self.labels = Labels(reading.labels, reading.label_map)
        self.used: dict[str, str] = {}

    def is_header(self, cells: Sequence[str]) -> bool:
        """Whether cells name any column that is known."""
        chosen = [simplified(name) for name in self._roles.chosen.values() if name]
        known = {*" ".join(_COLUMNS.values()).split(), *chosen}
        # In `7, entailment, contradiction` the labels are a gold one and a prediction.
        has_classes = len(classes.columns(cells)) > 1 and not any(c[:1].isdigit() for c in cells)
        return has_classes or not known.isdisjoint(map(simplified, cells))

    def row(self, record: Record) -> Row:
        """Raises ValueError for a bad row."""
        if record.problem:
            raise ValueError(record.problem)
        names = dict(self._roles.of(record.fields))
        if "label" in names and isinstance(record.fields[names["label"]], list | tuple):
            names["classes"] = names.pop("label")  # a Trainer calls its logits `predictions`
        packed = record.fields[names["classes"]] if "classes" in names else None
        class_scores = classes.scores(record.fields, packed, self._reading.labels)
        if class_scores:
            names = self._beside_classes(names, list(record.fields))
        self.used |= names

        cells = {role: record.fields.get(name) for role, name in names.items()}
        row = Row(
            pair_id=whole_number_text(cells.get("id")) or None,
            spelling=self.labels.spelling(label_text(cells.get("label"))),
            score=optional_number(cells.get("score")),
            confidence=optional_number(cells.get("confidence")),
            classes=class_scores,
        )
        if not (row.spelling or row.classes):
            if row.score is None or "label" in names:
                raise ValueError("it has no prediction")
            if not 0 <= row.score <= 1:
                raise ValueError(f"the score {row.score} is no probability, and has no label")
        return row

    def require_columns(self, names: Sequence[str]) -> None:
        """Once all rows are read: refuse a source without predictions, or a column asked for."""
        self._roles.require_found(names)
        if self._roles.found.keys() <= {"id", "confidence"} and len(classes.columns(names)) < 2:
            raise Unreadable(
                f"has no column of predictions that is known among {', '.join(names[:20])}. "
                "Name it with --label-column."
            )

    def _beside_classes(self, names: dict[str, str], columns: Sequence[str]) -> dict[str, str]:
        """The roles that remain beside class scores, where a plain `label` is the gold one."""
        class_columns = classes.columns(columns)
        kept = {role: name for role, name in names.items() if name not in class_columns}
        if not self._reading.label_column and simplified(kept.get("label", "")) in _MAYBE_GOLD:
            del kept["label"]
        return kept if "classes" in kept else {**kept, "classes": "+".join(class_columns)}
