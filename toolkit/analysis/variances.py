"""Tests of a difference whose variance is a sum: that of the pairs, and that of each side's runs.

Each measure is close to a mean over pairs, of what one pair adds to it. So the pairs' part is the
variance of that mean, which for AUC is DeLong's. The runs' part is the variance of the mean of
their measures. The noise of one run on one pair is in both parts, as it is where runs and pairs are
resampled together (Sellam et al. 2022), so the tests err on the side of caution.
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


def accuracy(decisions: Decisions) -> Row:
    """Each side's mean, and the test of their difference."""
    is_right = decisions.given == decisions.expected
    return _tested(decisions, is_right.mean(axis=1), _of_pairs(decisions.gain(is_right)))


def changes(decisions: Decisions) -> Row:
    """How many pairs a run of b fixes and breaks against a run of a, on average."""
    a, b = (each.mean(axis=0) for each in decisions.sides(decisions.given == decisions.expected))
    return {"fixed": float(b @ (1 - a)), "broken": float(a @ (1 - b))}


def macro_f1(decisions: Decisions) -> Row:
    """As `accuracy`. Each run has the labels that are gold, or that it gives."""
    labels = np.arange(1, max(decisions.expected.max(), decisions.given.max()) + 1)[:, None]
    by_run, added = [], []
    for given in decisions.given:
        gold, said = decisions.expected == labels, given == labels
        hits, named = (gold & said), gold.astype(float) + said
        hits, named = hits[named.any(axis=1)], named[named.any(axis=1)]
        shares = named.mean(axis=1, keepdims=True)
        f1 = 2 * hits.mean(axis=1, keepdims=True) / shares
        by_run.append(f1.mean())
        added.append(((2 * hits - f1 * named) / shares).mean(axis=0))
    return _tested(decisions, np.array(by_run), _of_pairs(decisions.gain(np.array(added))))


def _of_pairs(gains: Array) -> list[Part]:
    """One fixed and one broken pair are added, as in `significance.bootstrap_interval`."""
    squares = ((gains - gains.mean()) ** 2).sum() + 2
    return [Part(squares / len(gains) ** 2, max(len(gains) - 1, 1))]


def _of_runs(a: Array, b: Array) -> list[Part]:
    """A lone run is taken to vary as the other side's runs do. Two lone runs have no such part."""
    if min(len(a), len(b)) > 1:
        return [Part(side.var(ddof=1) / len(side), len(side) - 1) for side in (a, b)]
    many = max(a, b, key=len)
    return [Part(many.var(ddof=1) * (1 + 1 / len(many)), len(many) - 1)] if len(many) > 1 else []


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


def margin(parts: Sequence[Part]) -> float:
    """Half the width of the 95% interval."""
    error, freedom = _combined(parts)
    return float(stdtrit(freedom, 1 - LEVEL / 2) * error)


def _combined(parts: Sequence[Part]) -> tuple[float, float]:
    """The standard error, with Satterthwaite's degrees of freedom for Student's t."""
    variance = sum(each.variance for each in parts)
    return variance**0.5, variance**2 / sum(each.variance**2 / each.freedom for each in parts)


def _tested(decisions: Decisions, by_run: Array, of_pairs: Sequence[Part]) -> Row:
    a, b = decisions.sides(by_run)
    difference = float(b.mean() - a.mean())
    found = {"a": float(a.mean()), "b": float(b.mean()), "difference": difference}
    if not of_pairs:
        return found
    parts = [*of_pairs, *_of_runs(a, b)]
    error, freedom = _combined(parts)
    return found | {
        "difference_low": max(difference - margin(parts), -1.0),
        "difference_high": min(difference + margin(parts), 1.0),
        "p_value": float(2 * stdtr(freedom, -abs(difference) / error)),
    }
