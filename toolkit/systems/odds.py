"""Between log odds and a probability."""

import math


def sigmoid(log_odds: float) -> float:
    """The logistic function, in a form that cannot overflow. SciPy's is slow to import."""
    return 0.5 + 0.5 * math.tanh(log_odds / 2)


def logit(probability: float) -> float:
    """The inverse of `sigmoid`, kept finite at 0 and 1."""
    return math.log(max(probability, 1e-9) / max(1 - probability, 1e-9))
