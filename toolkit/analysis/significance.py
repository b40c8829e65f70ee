"""Paired tests and intervals, from counts."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

import numpy as np
from scipy.special import bdtr

from toolkit.errors import UsageError
from toolkit.result import Row

RESAMPLES = 10_000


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


@lru_cache(maxsize=4096)  # small groups often have the same three counts
def bootstrap_interval(n: int, fixed: int, broken: int, seed: int = 0) -> tuple[float, float]:
    """The 95% percentile interval of (fixed - broken) / n over resamples of the pairs."""
    # A resample matters only through its three counts, so those are drawn directly.
    shares = np.array([fixed, broken, n - fixed - broken]) / n
    counts = generator(seed).multinomial(n, shares, RESAMPLES)
    low, high = np.quantile((counts[:, 0] - counts[:, 1]) / n, [0.025, 0.975])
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
