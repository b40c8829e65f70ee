"""From a score to a decision: thresholds, and confidences calibrated on the training pairs."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np
from numpy.typing import NDArray

from toolkit.errors import UsageError
from toolkit.result import Row
from toolkit.systems.odds import sigmoid

# Accuracy is a jagged function of the threshold; blurring it keeps the choice off a lucky spike.
_BLUR = 0.05
# An application's threshold and slope are fitted as if it also had this many pairs of all kinds.
_BORROWED_FOR_THRESHOLD = 300
_BORROWED_FOR_SLOPES = 30
_SLOPES = np.geomspace(0.1, 30, 80)


@dataclass(frozen=True)
class Cut:
    """Entail above `threshold`. On each side, the log odds of being right grow with distance."""

    threshold: float
    slope_above: float
    slope_below: float

    def __post_init__(self) -> None:
        slopes = self.slope_above, self.slope_below
        if not 0 <= self.threshold <= 1 or not all(0 <= slope < math.inf for slope in slopes):
            raise ValueError("a threshold or its slope is out of range")


@dataclass(frozen=True)
class Thresholds:
    """One cut for all, one for each application, and how often each check was right."""

    overall: Cut
    by_task: Mapping[str, Cut]
    check_precision: Mapping[str, float]

    def __post_init__(self) -> None:
        if not all(0 <= precision <= 1 for precision in self.check_precision.values()):
            raise ValueError("a check's precision is out of range")

    def fixed_at(self, threshold: float | None) -> "Thresholds":
        """With a user's threshold in place of all the fitted ones."""
        if threshold is None:
            return self
        return replace(self, overall=replace(self.overall, threshold=threshold), by_task={})

    def listed(self, by_task: bool) -> dict[str, float]:
        """The thresholds as `Traits` has them."""
        cuts = {"": self.overall, **(self.by_task if by_task else {})}
        return {task: cut.threshold for task, cut in cuts.items()}

    def decide(self, scored: Row, by_task: bool, basis: str) -> Row:
        """The prediction for a row with `pair_key`, `task`, `score` and `checks`."""
        cut = self.by_task.get(scored["task"], self.overall) if by_task else self.overall
        margin = scored["score"] - cut.threshold
        slope = cut.slope_above if margin > 0 else cut.slope_below
        entailed = sigmoid(slope * margin)
        if checks := scored["checks"]:
            precision = max(self.check_precision.get(name, 0.5) for name in checks)
            label, score, confidence = "not_entailment", 0.0, max(1 - entailed, precision)
        else:
            label = "entailment" if margin > 0 else "not_entailment"
            score, confidence = scored["score"], max(entailed, 1 - entailed)
        return {
            "pair_key": scored["pair_key"],
            "label": label,
            "score": score,
            "confidence": round(confidence, 10),
            "basis": "checks" if checks else basis,
        }


def check_threshold(threshold: object) -> None:
    """Refuse a threshold that no score could be compared with."""
    is_number = isinstance(threshold, int | float) and not isinstance(threshold, bool)
    if not is_number or not 0 <= cast(float, threshold) <= 1:
        raise UsageError(f"The threshold is {threshold!r}. Give a number from 0 to 1.")


def fit(scored: Iterable[Row], entailed: Mapping[int, bool]) -> Thresholds:
    """Fit on those of the scored pairs that have a label in `entailed`."""
    rows = [row for row in scored if row["pair_key"] in entailed]
    passed = [row for row in rows if not row["checks"]] or rows
    scores = np.array([row["score"] for row in passed])
    signs = np.array([1.0 if entailed[row["pair_key"]] else -1.0 for row in passed])
    tasks = np.array([row["task"] for row in passed], object)
    by_task = {task: _cut(scores, signs, tasks == task) for task in sorted(set(tasks) - {None})}
    overall = _cut(scores, signs, np.ones(len(passed), bool))
    return Thresholds(overall, by_task, _precisions(rows, entailed))


def _cut(scores: NDArray[np.float64], signs: NDArray[np.float64], own: NDArray[np.bool_]) -> Cut:
    weights = own + _BORROWED_FOR_THRESHOLD / len(own)
    # Within the bulk of the scores, so that neither label is ever given to everything.
    low, high = np.clip(np.quantile(scores, [0.1, 0.85]), 0.02, 0.95)
    threshold = max(
        np.linspace(low, high, 101),
        key=lambda t: weights @ np.tanh(signs * (scores - t) / (2 * _BLUR)),
    )
    losses = np.logaddexp(0, -np.outer(_SLOPES, signs * (scores - threshold)))
    weights = own + _BORROWED_FOR_SLOPES / len(own)
    above, below = (
        round(float(_SLOPES[np.argmin(losses @ (weights * side))]), 2)
        for side in (scores > threshold, scores <= threshold)
    )
    return Cut(round(float(threshold), 3), above, below)


def _precisions(rows: Sequence[Row], entailed: Mapping[int, bool]) -> dict[str, float]:
    fired = Counter(name for row in rows for name in row["checks"])
    right = Counter(name for row in rows if not entailed[row["pair_key"]] for name in row["checks"])
    # Smoothed, and never below a half: a rejection is a decision, not a guess against itself.
    return {
        name: round(max(0.5, (right[name] + 2) / (fired[name] + 3)), 3) for name in sorted(fired)
    }
