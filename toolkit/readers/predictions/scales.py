"""Whether class scores are probabilities, percentages or logits. One scale holds for all rows."""

import math
from collections.abc import Sequence

from toolkit.readers.predictions.cells import from_percent
from toolkit.readers.predictions.classes import ClassScores
from toolkit.readers.records import Unreadable, simplified

PROBABILITIES, PERCENTAGES, LOGITS = "probabilities", "percentages", "logits"
REVERSED = "reversed"  # the probability that a pair is not entailed
_ROUNDING = 0.02
_Rows = Sequence[Sequence[float]]


def is_distribution(values: Sequence[float], rounding: float = _ROUNDING) -> bool:
    """Whether one row's scores could be the probabilities of all classes."""
    return min(values) >= 0 and abs(sum(values) - 1) <= rounding


def named_by(columns: Sequence[str]) -> str | None:
    """The scale that the names of columns state."""
    words = [simplified(name) for name in columns]
    if any(sign in word for word in words for sign in ("logit", "logp", "loglik")):
        return LOGITS
    is_named = any(
        "prob" in word or (word[:1] == "p" and not word.startswith("pred")) for word in words
    )
    return PROBABILITIES if is_named else None


def scale_of(rows: _Rows, given: str | None, named: str | None, is_ranked: bool) -> str:
    """The scale: as the user has `given` it, as it is `named`, or as only the numbers allow."""
    if given == LOGITS:
        return LOGITS
    low, high = min(map(min, rows)), max(map(max, rows))
    if not given and all(map(is_distribution, rows)):
        return PROBABILITIES
    if not given and named == LOGITS:
        return LOGITS
    is_stated = bool(given or named)
    is_coarse = all(value == round(value, 1) for row in rows for value in row)
    shares = sum(is_distribution(row, 0.05 * len(row) if is_coarse else _ROUNDING) for row in rows)
    percentages = sum(is_distribution([value / 100 for value in row]) for row in rows)
    if low >= 0 and high <= 1 and (is_stated or is_ranked or shares == len(rows)):
        return PROBABILITIES
    could_be_percentages = all(sum(row) <= 102 for row in rows) and all(max(r) > 1 for r in rows)
    if low >= 0 and (percentages == len(rows) or (is_stated and could_be_percentages)):
        return PERCENTAGES
    if is_stated:
        raise Unreadable(
            f"has class scores from {low:g} to {high:g}, which cannot be the probabilities that "
            "they are said to be. Mend them, or give --scores logits."
        )
    are_most_whole = 2 * max(shares, percentages) > len(rows)
    if are_most_whole or (low >= 0 and (high <= 1 or (is_ranked and could_be_percentages))):
        raise Unreadable(
            "has class scores with two readings: probabilities that do not all sum to 1, or "
            "logits. Give --scores probabilities or --scores logits."
        )
    return LOGITS


def as_probabilities(scores: ClassScores, scale: str) -> ClassScores:
    """Logits pass through a softmax. Probabilities are never normalised."""
    if scale == PROBABILITIES:
        return scores
    if scale == PERCENTAGES:
        return [(label, from_percent(value)) for label, value in scores]
    top = max((logit for _, logit in scores), default=0.0)
    total = sum(math.exp(logit - top) for _, logit in scores)
    return [(label, math.exp(logit - top) / total) for label, logit in scores]
