"""Fits a scale to labelled answers. An answer scores as its weakest claim does."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from toolkit.result import Row
from toolkit.systems.training import Fit, Fitter
from toolkit.systems.verification.weighing import SIGNS, Scale

_PULL = 1.0  # towards the weights that it starts from
_SHOWN = 4.0  # the weight of structure, where it was a condition
_NEARLY = 0.01  # of balanced accuracy, which is given up so that fewer false answers pass
_FALSE_ALARMS = 0.13  # the share of supported answers that their score may flag


@dataclass(frozen=True)
class _Bag:
    """Claims of which all are supported, or else at least one is not."""

    claims: NDArray[np.float64]
    is_supported: bool
    group: tuple[str, bool]


def fitter(answers: Sequence[Row], start: Scale) -> Fitter:
    """For rows of measured_answers.sql."""
    measures = {
        row["pair_key"]: [json.loads(x["measures"]) for x in row["claims"]] for row in answers
    }
    names = [name for name in SIGNS if any(name in x for own in measures.values() for x in own)]
    prior = {"shown": _SHOWN * start.needs_structure, **start.weights}

    def fit(golds: Mapping[int, str]) -> Fit:
        known = [row for row in answers if row["pair_key"] in golds]
        bags = [bag for row in known for bag in _bags(row, measures[row["pair_key"]], names)]
        weights = _weights(bags, names, prior)
        scores = {
            key: min(map(Scale(weights).score, own), default=1.0) for key, own in measures.items()
        }
        scale = _banded(weights, known, np.array([scores[row["pair_key"]] for row in known]))
        labels = {
            key: "entailment" if 0 < x >= scale.threshold else "not_entailment"
            for key, x in scores.items()
        }
        return Fit(asdict(scale), {key: {"label": label} for key, label in labels.items()})

    return fit


def _bags(answer: Row, measures: Sequence[Row], names: Sequence[str]) -> list[_Bag]:
    """The answer, and each claim where spans say which are false. No weight moves a barred one."""
    matrix = np.array([[1, *(each.get(name, 0) for name in names)] for each in measures], float)
    is_free = [not each["barred"] for each in measures]
    found = [
        _Bag(matrix[[n]], claim["is_supported"], (answer["dataset"], True))
        for n, claim in enumerate(answer["claims"])
        if claim["is_supported"] is not None and is_free[n]
    ]
    if measures and all(is_free):
        found.append(_Bag(matrix, answer["is_supported"], (answer["dataset"], False)))
    return found


def _weights(
    bags: Sequence[_Bag], names: Sequence[str], prior: Mapping[str, float]
) -> dict[str, float]:
    """Logistic regression with fixed signs, in which each dataset and each side counts alike."""
    start = np.array([prior.get(name, 0.0) for name in ("intercept", *names)])
    kinds = [(bag.group, bag.is_supported) for bag in bags]
    sizes = Counter(kinds)
    # Marked claims count only where some are false: a supported answer's are no more than it.
    has_both = {group for group, side in sizes if (group, not side) in sizes}
    counts = np.array([(kind[0] in has_both) / sizes[kind] for kind in kinds])
    if not counts.any():
        return dict(zip(("intercept", *names), map(float, start), strict=True))
    levels = Counter(dataset for dataset, _ in has_both)
    counts /= [max(levels[bag.group[0]], 1) for bag in bags]
    counts *= sum(not bag.group[1] for bag in bags) / counts.sum()
    sides = np.array([1 if bag.is_supported else -1 for bag in bags])
    matrix = np.concatenate([bag.claims for bag in bags])
    firsts = np.cumsum([0, *(len(bag.claims) for bag in bags[:-1])])

    def loss(weights: NDArray[np.float64]) -> float:
        weakest = np.minimum.reduceat(matrix @ weights, firsts)
        misfit = counts @ np.logaddexp(0, -sides * weakest)
        return float(misfit + _PULL * np.sum((weights - start)[1:] ** 2) / 2)

    limits = {1: (0, None), -1: (None, 0)}
    found = minimize(loss, start, bounds=[(None, None), *(limits[SIGNS[name]] for name in names)]).x
    return {name: round(float(w), 3) for name, w in zip(("intercept", *names), found, strict=True)}


def _banded(
    weights: Mapping[str, float], known: Sequence[Row], scores: NDArray[np.float64]
) -> Scale:
    """With the strictest threshold that is nearly the best, as a mean over the datasets."""
    sizes = Counter((row["dataset"], row["is_supported"]) for row in known)
    shares = np.array([1 / sizes[row["dataset"], row["is_supported"]] for row in known])
    is_true = np.array([row["is_supported"] for row in known])
    bars = np.linspace(0.01, 0.99, 99)
    right = np.array([shares @ ((scores >= bar) == is_true) for bar in bars])
    # Smoothed, since the very best is partly luck.
    smooth = np.convolve(np.pad(right / shares.sum(), 4, "edge"), np.ones(9) / 9, "valid")
    threshold = float(bars[smooth >= smooth.max() - _NEARLY].max())
    alarms = (scores[is_true, None] < bars).mean(axis=0)
    low = float(bars[alarms <= _FALSE_ALARMS].max(initial=0))
    return Scale(weights, round(threshold, 3), round(min(low, threshold), 3))
