"""Paired tests and intervals, from counts."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import bdtr

from toolkit.errors import UsageError
from toolkit.result import Row

RESAMPLES = 10_000
LEVEL = 0.05  # a p-value below it is significant


def generator(seed: int) -> np.random.Generator:
    """Random numbers from a user's seed."""
    if seed < 0:
        raise UsageError(f"The seed cannot be {seed}. Give 0 or more.")
    return np.random.default_rng(seed)


def paired_tests(rows: Sequence[Row], seed: int = 0) -> list[dict[str, float]]:
    """The interval and p-values for each row of `metrics/comparison`.

    The first row is the overall one. The others are adjusted for having been tested together.
    """
    counts = [(row["n"], row["fixed"], row["broken"]) for row in rows]
    with ThreadPoolExecutor(4) as pool:  # NumPy draws without the interpreter's lock
        intervals = list(pool.map(lambda each: bootstrap_interval(*each, seed), counts))
    plain = [mcnemar(fixed, broken) for _, fixed, broken in counts]
    adjusted = plain[:1] + holm(plain[1:])
    return [
        {"difference_low": low, "difference_high": high, "p_value": p, "p_adjusted": p_adjusted}
        for (low, high), p, p_adjusted in zip(intervals, plain, adjusted, strict=True)
    ]


def macro_f1_tests(rows: Sequence[Row], seed: int = 0) -> list[dict[str, float]]:
    """As `paired_tests`, for the difference in macro-F1."""
    with ThreadPoolExecutor(4) as pool:
        tests = list(pool.map(lambda row: _macro_f1_test(row["outcomes"], seed), rows))
    plain = [each["macro_f1_p_value"] for each in tests]
    adjusted = plain[:1] + holm(plain[1:])
    return [each | {"macro_f1_p_adjusted": p} for each, p in zip(tests, adjusted, strict=True)]


def _macro_f1_test(outcomes: Sequence[Row], seed: int) -> dict[str, float]:
    """An interval by resampling pairs, and a p-value by swapping the two labels of any pair."""
    seen = [(each["expected"], each["given_a"], each["given_b"]) for each in outcomes]
    labels = sorted({label for outcome in seen for label in outcome if label})
    # As in `bootstrap_interval`, resamples may also draw a fixed and a broken pair, of any kind.
    golds = sorted({expected for expected, _, _ in seen})
    slips = [(g, x) for g in golds for x in [each for each in labels if each != g] or [""]]
    added = [outcome for g, x in slips for outcome in ((g, x, g), (g, g, x))]
    sides = zip(*seen, *added, strict=True)
    gold, a, b = (np.array([[x == each for each in labels] for x in side], float) for side in sides)
    counts = np.array([each["pairs"] for each in outcomes] + [0] * len(added))
    weights, random = np.where(counts, counts, 2 / len(added)), generator(seed)

    def macro_f1(of_a: NDArray[np.int64], of_b: NDArray[np.int64]) -> NDArray[np.float64]:
        """Of a's labels on so many pairs of each outcome, together with b's on so many."""
        hits = of_a @ (gold * a) + of_b @ (gold * b)
        named = of_a @ (gold + a) + of_b @ (gold + b)
        return np.asarray((2 * hits / np.maximum(named, 1)).sum(-1) / (named > 0).sum(-1))

    first, second = float(macro_f1(counts, 0 * counts)), float(macro_f1(0 * counts, counts))
    drawn = random.multinomial(counts.sum() + 2, weights / weights.sum(), RESAMPLES)
    low, high = np.quantile(macro_f1(0 * drawn, drawn) - macro_f1(drawn, 0 * drawn), [0.025, 0.975])
    swapped = random.binomial(counts * (a != b).any(1), 0.5, (RESAMPLES, len(counts)))
    by_chance = macro_f1(swapped, counts - swapped) - macro_f1(counts - swapped, swapped)
    as_large = int((np.abs(by_chance) >= abs(second - first) - 1e-12).sum())
    return {
        "macro_f1_a": first,
        "macro_f1_b": second,
        "macro_f1_difference": second - first,
        "macro_f1_difference_low": float(low),
        "macro_f1_difference_high": float(high),
        "macro_f1_p_value": (as_large + 1) / (RESAMPLES + 1),
    }


@lru_cache(maxsize=4096)  # small groups often have the same three counts
def bootstrap_interval(n: int, fixed: int, broken: int, seed: int = 0) -> tuple[float, float]:
    """The 95% percentile interval of (fixed - broken) / n over resamples of the pairs.

    One fixed and one broken pair are added first, as in Bonett and Price's interval. Without them
    it is too narrow where few pairs change, and has no width where none does.
    """
    # A resample matters only through its three counts, so those are drawn directly.
    shares = np.array([fixed + 1, broken + 1, n - fixed - broken]) / (n + 2)
    counts = generator(seed).multinomial(n + 2, shares, RESAMPLES)
    low, high = np.quantile((counts[:, 0] - counts[:, 1]) / (n + 2), [0.025, 0.975])
    return float(low), float(high)


def mcnemar(fixed: int, broken: int) -> float:
    """The exact two-sided p-value, if a changed pair is as likely fixed as broken."""
    if fixed == broken:
        return 1.0
    return min(1.0, 2 * float(bdtr(min(fixed, broken), fixed + broken, 0.5)))


def holm(p_values: Sequence[float]) -> list[float]:
    """P-values adjusted for having been tested together, in the order given."""
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(np.sort(p_values) * np.arange(len(order), 0, -1))
    return [min(1.0, float(p)) for p in adjusted]
