"""Finds a run whose rows are shifted or whose labels are swapped, by how it fits the gold labels.

A system is taken to know the gold label for some share of the pairs, and to guess the rest by its
own habits. The evidence for a reading of the run is the log of its likelihood over that of pure
guessing. Guessing earns a ratio of R with a probability below 1 / R, at any size of run and with
any bias towards a label. Another reading counts only if it beats both guessing and the run as it
stands by such a ratio.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from toolkit.readers.labels import LABELS
from toolkit.readers.predictions.agreement import agree

_Labels = Sequence[str | None]
_Codes = NDArray[np.intp]

_NONE = len(LABELS)
_AGREE = np.pad([[agree(one, other) for one in LABELS] for other in LABELS], (0, 1))
# A reading that knows under half the first share earns nothing, however long the run.
_SHARES_KNOWN = np.array([0.2, 0.4, 0.6, 0.8, 0.95]).reshape(-1, 1, 1)
_CONVINCING = np.log(1000)
_TOLD_APART = np.log(150)
_COST_OF_A_LATE_START = np.log(10)
_LEAST_GAIN = 0.05
_OFFSETS = [sign * size for size in range(1, 11) for sign in (1, -1)]


class Swap(NamedTuple):
    """The label that each moved label stands for, and the accuracy before and after."""

    meant: Mapping[str, str]
    accuracy: float
    mended: float


class Shift(NamedTuple):
    """From the place `start` on, each verdict belongs `offset` places further down."""

    start: int
    offset: int
    accuracy: float
    mended: float


def swap(verdicts: _Labels, golds: _Labels, classes: Sequence[str]) -> Swap | None:
    """The most accurate of the convincing ways to exchange the classes, if there is any."""
    said, gold = _codes(verdicts), _codes(golds)
    found = []
    for order in permutations(classes):
        meant = {old: new for old, new in zip(classes, order, strict=True) if old != new}
        other = _codes([*(meant.get(label, label) for label in LABELS), None])[said]
        # A system that calls every rejected pair a contradiction is biased, not swapped. So the
        # moved labels must also be told apart from each other.
        moved = (other != said) & _AGREE[_codes(meant)][:, gold].any(axis=0)
        if (
            moved.any()
            and _lead((other, gold), (said, gold))[0] > _CONVINCING
            and _lead((other[moved], gold[moved]), (said[moved], gold[moved]))[0] > _TOLD_APART
        ):
            found.append(Swap(meant, _accuracy(said, gold), _accuracy(other, gold)))
    best = max(found, key=lambda each: (each.mended, -len(each.meant)), default=None)
    return best if best and best.mended - best.accuracy >= _LEAST_GAIN else None


def shift(verdicts: _Labels, golds: _Labels) -> Shift | None:
    """The most convincing shift of all verdicts, or of those after a lost or an added row."""
    said, gold = _codes(verdicts), _codes(golds)
    padded = np.pad(gold, max(_OFFSETS), constant_values=_NONE)
    best, most = None, _CONVINCING
    for offset in _OFFSETS:
        other = padded[max(_OFFSETS) + offset :][: len(gold)]
        own = np.where(other == _NONE, _NONE, gold)  # both readings count the same verdicts
        lead = _lead((said, other), (said, own)) - np.log(abs(offset))  # near shifts are usual
        lead[1:] -= _COST_OF_A_LATE_START
        start = int(lead.argmax())
        accuracy, mended = (_accuracy(said[start:], each[start:]) for each in (own, other))
        if lead[start] > most and mended - accuracy >= _LEAST_GAIN:
            best, most = Shift(start, offset, accuracy, mended), lead[start]
    return best


def _codes(labels: Iterable[str | None]) -> _Codes:
    return np.array([LABELS.index(each) if each else _NONE for each in labels], dtype=np.intp)


def _lead(other: tuple[_Codes, _Codes], own: tuple[_Codes, _Codes]) -> NDArray[np.float64]:
    return _evidence(*other) - np.maximum(_evidence(*own), 0)


def _evidence(said: _Codes, gold: _Codes) -> NDArray[np.float64]:
    """For each place, the evidence of the pairs from there to the end."""
    habits = np.bincount(said, minlength=_NONE)[:_NONE]
    by_chance = habits @ _AGREE[:_NONE] / max(habits.sum(), 1)
    lift = np.divide(_AGREE, by_chance, out=np.ones(_AGREE.shape), where=by_chance > 0)
    lift[_NONE] = 1
    each_pair = np.log1p(_SHARES_KNOWN * (lift - 1))[:, said[::-1], gold[::-1]]
    return np.asarray(each_pair.cumsum(axis=1).max(axis=0)[::-1])


def _accuracy(said: _Codes, gold: _Codes) -> float:
    judged = (said != _NONE) & (gold != _NONE)
    return float(_AGREE[said, gold].sum() / max(judged.sum(), 1))
