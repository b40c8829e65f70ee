"""From log odds to a probability."""

import math


def sigmoid(log_odds: float) -> float:
    """The logistic function, in a form that cannot overflow. SciPy's is slow to import."""
    return 0.5 + 0.5 * math.tanh(log_odds / 2)
