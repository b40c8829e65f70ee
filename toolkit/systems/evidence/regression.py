"""Logistic regression whose weights shrink towards expected values and keep their signs.

scikit-learn's can do neither.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

Array = NDArray[np.float64]

_SHRINKAGES = (0.3, 1.0, 3.0, 10.0, 30.0)
_FOLDS = 3


def fit(
    rows: Sequence[Sequence[float]], outcomes: Sequence[bool], expected: Sequence[float]
) -> list[float]:
    """The intercept and weights, under the shrinkage with the least cross-validated log loss."""
    matrix = np.column_stack([np.ones(len(rows)), np.array(rows)])
    target, centre = np.array(outcomes, float), np.array([0.0, *expected])
    folds = np.random.default_rng(0).permutation(len(target)) % _FOLDS

    def held_out_loss(shrinkage: float) -> float:
        return sum(
            _log_loss(
                matrix[folds == k]
                @ _solve(matrix[folds != k], target[folds != k], centre, shrinkage),
                target[folds == k],
            )
            for k in range(_FOLDS)
        )

    best = min(_SHRINKAGES, key=held_out_loss)
    return [float(weight) for weight in _solve(matrix, target, centre, best)]


def _solve(matrix: Array, target: Array, centre: Array, shrinkage: float) -> Array:
    penalties = np.array([0.01, *[shrinkage] * (len(centre) - 1)])

    def loss(weights: Array) -> tuple[float, Array]:
        log_odds, drift = matrix @ weights, weights - centre
        gradient = matrix.T @ (expit(log_odds) - target) + penalties * drift
        return _log_loss(log_odds, target) + float(penalties @ drift**2) / 2, gradient

    bounds = [(0 if each > 0 else None, 0 if each < 0 else None) for each in centre]
    return np.asarray(minimize(loss, centre, jac=True, method="L-BFGS-B", bounds=bounds).x)


def _log_loss(log_odds: Array, target: Array) -> float:
    return float((np.logaddexp(0, log_odds) - target * log_odds).sum())
