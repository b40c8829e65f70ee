"""Searches conjunctions of features for an unusual outcome, and confirms them on other pairs.

An outcome is 1 for an error and else 0. Between two systems it is the first's minus the second's.
"""

from dataclasses import dataclass
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.stats import hypergeom, norm

from toolkit.analysis.significance import LEVEL, generator, holm

Array = NDArray[Any]
Terms = tuple[int, ...]

_FEWEST_PAIRS = 10  # in each half
_LEAST_Z = 2.5
_MOST_COMBINED = 128  # the search is cubic in the features that it combines
_SHORTLIST = 2000
_MOST_TESTED = 30
_LARGEST_CLUSTER = 0.1  # a text with a greater share of the pairs would unbalance the halves


@dataclass(frozen=True)
class Finding:
    """A confirmed conjunction: the rows of its features, and a mask of its held-out pairs."""

    terms: Terms
    held_out: Array
    p_value: float
    p_adjusted: float


@dataclass(frozen=True)
class _Pairs:
    """Some pairs as bitsets: those that count, and those with the outcomes 1 and -1."""

    counted: Array
    up: Array
    down: Array
    is_paired: bool

    @classmethod
    def of(cls, outcomes: Array, is_paired: bool) -> Self:
        everyone = np.ones(len(outcomes), bool)
        return cls(_packed(everyone), _packed(outcomes > 0), _packed(outcomes < 0), is_paired)

    def without(self, bits: Array) -> Self:
        return type(self)(self.counted & ~bits, self.up & ~bits, self.down & ~bits, self.is_paired)

    def z(self, bits: Array) -> Array:
        """How far each subset's mean outcome lies from the rest's, in standard errors."""
        n, up = _count(bits & self.counted), _count(bits & self.up)
        down = _count(bits & self.down) if self.is_paired else 0
        size, ups, downs = _count(self.counted), _count(self.up), _count(self.down)
        with np.errstate(divide="ignore", invalid="ignore"):
            mean, overall = (up - down) / n, (ups - downs) / size
            rest = (ups - downs - up + down) / (size - n)
            # The larger variance keeps a few odd pairs from passing for a slice.
            variance = np.maximum((up + down) / n - mean**2, (ups + downs) / size - overall**2)
            z = (mean - rest) / np.sqrt(variance * (1 / n + 1 / (size - n)))
            if self.is_paired:
                # The systems must differ within the slice too, or its complement would count.
                own = mean / np.sqrt(variance / n)
                z = np.sign(z) * np.minimum(abs(z), abs(own)) * (z * own > 0)
            else:
                z = np.maximum(z, 0)
        return np.where((n >= _FEWEST_PAIRS) & np.isfinite(z), z, 0)

    def p_value(self, bits: Array, direction: float) -> float:
        """Twice the one-sided p-value: Fisher's for one system, the normal one for two."""
        if self.is_paired:
            tail = norm.sf(direction * self.z(bits))
        else:
            errors, n = _count(bits & self.up), _count(bits)
            tail = hypergeom.sf(errors - 1, _count(self.counted), _count(self.up), n)
        return min(1.0, 2 * float(tail))


def search(
    features: Array,
    outcomes: Array,
    texts: Array | None = None,
    *,
    is_paired: bool = False,
    seed: int = 0,
) -> list[Finding]:
    """The confirmed conjunctions of the rows of `features`, strongest first.

    Pairs that have the same number in `texts` may err together, so they stay in one half.
    """
    clusters = np.arange(len(outcomes)) if texts is None else _clusters(texts)
    is_held_out = generator(seed).permutation(len(outcomes))[clusters] % 2 == 1
    if not len(features) or len(outcomes) < 4 * _FEWEST_PAIRS:
        return []
    bits, other_bits = _packed(features[:, ~is_held_out]), _packed(features[:, is_held_out])
    searched = _Pairs.of(outcomes[~is_held_out], is_paired)
    held_out = _Pairs.of(outcomes[is_held_out], is_paired)
    candidates = _distinct(_shortlist(bits, searched), bits, searched)
    p_values = [
        _allowing_for_clusters(
            held_out.p_value(_all(other_bits, terms), sign),
            *(each[is_held_out] for each in (_all(features, terms), outcomes, clusters)),
        )
        for terms, sign in candidates
    ]
    return [
        Finding(terms, _all(features, terms) & is_held_out, p, adjusted)
        for (terms, _), p, adjusted in zip(candidates, p_values, holm(p_values), strict=True)
        if adjusted <= LEVEL
    ]


def _clusters(texts: Array) -> Array:
    """For each pair, the place of the first pair with its text."""
    _, first, text, sizes = np.unique(texts, True, True, True)
    is_large = sizes[text] > _LARGEST_CLUSTER * len(texts)
    return np.where(is_large, np.arange(len(texts)), first[text])


def _allowing_for_clusters(
    p_value: float, inside: Array, outcomes: Array, clusters: Array
) -> float:
    """The p-value, with its variance raised by as much as a cluster's pairs vary together."""
    if p_value == 1:
        return p_value
    parts = (inside - inside.mean()) * (outcomes - outcomes.mean())
    together, apart = (np.bincount(clusters, parts) ** 2).sum(), (parts**2).sum()
    if together <= apart:
        return p_value
    z = norm.isf(max(p_value / 2, np.finfo(float).tiny))
    return 2 * float(norm.sf(z * np.sqrt(apart / together)))


def _shortlist(bits: Array, pairs: _Pairs) -> list[Terms]:
    """The best conjunctions. A term must earn its place: each costs the log of the choices."""
    cost = np.log(len(bits))
    singles = pairs.z(bits) ** 2 / 2
    scores: dict[Terms, float] = {(i,): score for i, score in enumerate(singles.tolist())}
    usable = np.flatnonzero(_count(bits) >= _FEWEST_PAIRS)
    chosen = np.sort(usable[np.argsort(-singles[usable], kind="stable")[:_MOST_COMBINED]])
    rows, singles, floor = bits[chosen], singles[chosen], _LEAST_Z**2 / 2

    def keep(start: Terms, found: Array, to_beat: Array) -> None:
        for offset in np.flatnonzero(found > np.maximum(to_beat, floor)):
            terms = chosen[[*start, start[-1] + 1 + int(offset)]]
            scores[tuple(terms.tolist())] = found[offset]

    best = np.maximum.outer(singles, singles)  # of two features, alone or together
    for i in range(len(rows)):
        found = pairs.z(rows[i] & rows[i + 1 :]) ** 2 / 2 - cost
        keep((i,), found, best[i, i + 1 :])
        best[i, i + 1 :] = np.maximum(best[i, i + 1 :], found)
    for i, j in combinations(range(len(rows) - 1), 2):
        both = rows[i] & rows[j]
        if _count(both) >= _FEWEST_PAIRS:
            found = pairs.z(both & rows[j + 1 :]) ** 2 / 2 - 2 * cost
            keep((i, j), found, np.maximum(best[[i, j], j + 1 :].max(axis=0), best[i, j]))
    ranked = sorted(scores, key=lambda terms: (-scores[terms], terms))
    return [terms for terms in ranked[:_SHORTLIST] if scores[terms] > floor]


def _distinct(shortlist: list[Terms], bits: Array, pairs: _Pairs) -> list[tuple[Terms, float]]:
    """Those that still stand out without the pairs of better ones, each with its direction."""
    kept: list[tuple[Terms, float]] = []
    taken: list[Array] = []
    remaining = pairs
    for terms in shortlist:
        members = _all(bits, terms)
        sign = float(np.sign(pairs.z(members)))
        is_twin = any(2 * _count(members & each) > _count(members | each) for each in taken)
        if not is_twin and sign * remaining.z(members) >= _LEAST_Z:
            kept.append((terms, sign))
            taken.append(members)
            remaining = remaining.without(members)
        if len(kept) == _MOST_TESTED:
            break
    return kept


def _all(rows: Array, terms: Terms) -> Array:
    return np.asarray(np.bitwise_and.reduce(rows[list(terms)]))


def _packed(masks: Array) -> Array:
    padding = [(0, 0)] * (masks.ndim - 1) + [(0, -masks.shape[-1] % 64)]
    return np.ascontiguousarray(np.packbits(np.pad(masks, padding), axis=-1)).view(np.uint64)


def _count(bits: Array) -> Any:
    return np.bitwise_count(bits).sum(axis=-1, dtype=np.int32)
