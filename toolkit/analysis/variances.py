"""Tests of a difference whose variance is a sum: that of the pairs, and that of each side's runs.

Each measure is close to a mean over pairs, of what one pair adds to it. So the pairs' part is the
variance of that mean, which for AUC is DeLong's.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

from toolkit.analysis.significance import LEVEL
from toolkit.result import Row

Array = NDArray[Any]
_ENTAILMENT = 1


class Part(NamedTuple):
    """A part of a variance, with the degrees of freedom of its estimate."""

    variance: float
    freedom: float


@dataclass(frozen=True)
class Decisions:
    """A row of `metrics/side_by_side`. `given` and `scores` have a row for each run."""

    runs_a: int
    expected: Array
    given: Array
    scores: Array | None

    @classmethod
    def of(cls, rows: pa.Table) -> Iterator[Self]:
        for index, row in enumerate(rows.select(["n", "runs_a", "has_scores"]).to_pylist()):
            fields = rows["decisions"][index].values.flatten()
            place, position, *rest = (each.to_numpy(zero_copy_only=False) for each in fields)
            order = np.lexsort((position, place))
            expected, given, scores = (each[order].reshape(-1, row["n"]) for each in rest)
            yield cls(row["runs_a"], expected[0], given, scores if row["has_scores"] else None)

    def sides(self, by_run: Array) -> tuple[Array, Array]:
        return by_run[: self.runs_a], by_run[self.runs_a :]

    def gain(self, by_run: Array) -> Array:
        """The mean of b's runs, less that of a's."""
        a, b = self.sides(by_run)
        return np.asarray(b.mean(axis=0) - a.mean(axis=0))


def auc(decisions: Decisions) -> Row:
    """Empty without scores, or without both labels. The test needs two pairs of each."""
    is_entailed = decisions.expected == _ENTAILMENT
    if decisions.scores is None or not (fewest := min(is_entailed.sum(), (~is_entailed).sum())):
        return {}
    trues, falses = decisions.scores[:, is_entailed], decisions.scores[:, ~is_entailed]
    wins = [
        np.array([_share_below(own, other) for own, other in zip(ones, others, strict=True)])
        for ones, others in ((trues, falses), (-falses, -trues))
    ]
    if fewest < 2:
        return _tested(decisions, wins[0].mean(axis=1), [])
    parts = [
        Part(gains.var(ddof=1) / len(gains), len(gains) - 1) for gains in map(decisions.gain, wins)
    ]
    # One couple of pairs, or else rankings that do not vary would leave no doubt.
    least = Part(1 / (trues.shape[1] * falses.shape[1]) ** 2, fewest - 1)
    return _tested(decisions, wins[0].mean(axis=1), [*parts, least])


def _share_below(own: Array, others: Array) -> Array:
    """For each score, the share of the others that it beats. A tie counts half, and NaN nothing."""
    ranked = np.sort(others[~np.isnan(others)])
    below = sum(np.searchsorted(ranked, own, side) for side in ("left", "right")) / 2
    return np.where(np.isnan(own), 0, below / len(others))


def _tested(decisions: Decisions, by_run: Array, of_pairs: Sequence[Part]) -> Row:
    """Student's test, with Satterthwaite's degrees of freedom."""
    a, b = decisions.sides(by_run)
    difference = float(b.mean() - a.mean())
    found = {"a": float(a.mean()), "b": float(b.mean()), "difference": difference}
    if not of_pairs:
        return found
    parts = of_pairs
    variance = sum(each.variance for each in parts)
    freedom = variance**2 / sum(each.variance**2 / each.freedom for each in parts)
    margin = float(stdtrit(freedom, 1 - LEVEL / 2) * variance**0.5)
    return found | {
        "difference_low": max(difference - margin, -1.0),
        "difference_high": min(difference + margin, 1.0),
        "p_value": float(2 * stdtr(freedom, -abs(difference) / variance**0.5)),
    }
