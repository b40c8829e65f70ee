"""A score for each class, as logits or probabilities: in columns, a list or a mapping."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from toolkit.readers import labels
from toolkit.readers.predictions.cells import number
from toolkit.readers.records import Unreadable, cell_text, simplified

# Not a mapping, since two of a model's classes may bear one label.
ClassScores = Sequence[tuple[str, float]]

_COLUMN = re.compile(
    r"(?P<before>p|probs?|probability|logits?|scores?|label)?"
    r"(?P<name>.+?)"
    r"(?P<after>prob|probability|logit|score)?"
)
_SHORTEST_NAME = len("entail")  # a column `n` or `true` is seldom a class
_ROUNDING = 0.02


def columns(names: Iterable[str]) -> dict[str, str]:
    """Columns such as `p_entailment` or `logit_0`, each with its label or number."""
    return {name: key for name in names if (key := _class_of(name))}


def scores(fields: Mapping[str, object], cell: object, order: Sequence[str] | None) -> ClassScores:
    """The scores that one cell holds together, or else those in the row's columns."""
    fields = _unpacked(cell) or fields
    found = {key: fields[name] for name, key in columns(fields).items()}
    if len(found) < 2 or not any(map(cell_text, found.values())):
        return []
    if not all(map(str.isdigit, found)):
        # A two-way model leaves the other classes empty.
        found = {key: value for key, value in found.items() if cell_text(value)}
        if len(found) < 2:
            return []
        return list(zip(labels.named(list(found)), map(number, found.values()), strict=True))
    if order is None or len(order) != len(found):
        raise Unreadable(
            f"has {len(found)} class scores to a row, whose order differs from model to model. "
            f"Name the {len(found)} in order with --labels, "
            "as in --labels contradiction,entailment,neutral."
        )
    return list(zip(order, (number(found[key]) for key in sorted(found, key=int)), strict=True))


def are_probabilities(values: Sequence[float]) -> bool:
    """Whether one row's scores could be a distribution."""
    return min(values) >= 0 and abs(sum(values) - 1) <= _ROUNDING


def softmax(logits: ClassScores) -> ClassScores:
    """Logits as probabilities."""
    top = max((logit for _, logit in logits), default=0.0)
    total = sum(math.exp(logit - top) for _, logit in logits)
    return [(label, math.exp(logit - top) / total) for label, logit in logits]


def by_label(probabilities: ClassScores) -> dict[str, float]:
    """Each label's probability, summed over its classes."""
    totals: defaultdict[str, float] = defaultdict(float)
    for label, probability in probabilities:
        totals[label] += probability
    return dict(totals)


def _class_of(column: str) -> str | None:
    parts = _COLUMN.fullmatch(simplified(column))
    if not parts:
        return None
    name = parts["name"]
    if name.isdigit():
        return name if parts["before"] or parts["after"] else None
    return name if len(name) >= _SHORTEST_NAME and labels.is_spelling(name) else None


def _unpacked(cell: object) -> Mapping[str, object] | None:
    if isinstance(cell, str) and cell.strip():
        # NumPy prints an array without commas, and so it reaches many a CSV file.
        cell = json.loads(cell) if "," in cell else cell.strip("[] ").split()
    if isinstance(cell, list | tuple):
        if all(isinstance(each, Mapping) for each in cell):  # a pipeline's, with top_k=None
            return {str(each.get("label")): each.get("score") for each in cell}
        return {f"p{index}": number(value) for index, value in enumerate(cell)}
    return cell if isinstance(cell, Mapping) else None
