"""Learns the cost model: match under the weights, fit the weights to those mappings, and repeat."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from toolkit.systems.graph.costs import FIXED_COSTS, PRIOR, Costs
from toolkit.systems.graph.mappings import Substitution, match
from toolkit.systems.graph.problems import Problem

Vector = NDArray[np.float64]

_MOST_ROUNDS = 6
_SETTLED = 0.03  # the largest change of a weight between two rounds
_SHRINKAGE = 3.0  # the precision of the Gaussian prior on each weight
_ALPHAS = (0.5, 0.85)

_NAMES = [*PRIOR.weights, *PRIOR.importance]
_COLUMN = {name: column for column, name in enumerate(_NAMES)}


def learn(problems: Sequence[Problem], entailed: Mapping[int, bool], start: Costs = PRIOR) -> Costs:
    """The weights under which entailed pairs cost little and the others much, and then alpha."""
    if not problems:  # no hypothesis has a word
        return start
    costs = start
    for _ in range(_MOST_ROUNDS):
        objective = _Objective(match(problems, costs).substitutions, entailed)
        before, costs = costs, objective.best_weights(costs)
        if np.abs(_vector(costs) - _vector(before)).max() < _SETTLED:
            break
    return objective.best_alpha(costs)


class _Objective:
    """The log loss of the labels with the mappings fixed, where P(entailed) falls with the cost.

    The parameters are the weights, the importances, and last the slope and offset of that link.
    """

    def __init__(self, rows: list[Substitution], entailed: Mapping[int, bool]) -> None:
        keys, self.pair = np.unique([row.pair_key for row in rows], return_inverse=True)
        self.target = np.array([entailed[key] for key in keys.tolist()], float)
        self.is_edge = np.array([row.condition.startswith("path.") for row in rows])
        self.has_edges = np.bincount(self.pair, self.is_edge)[self.pair] > 0
        self.group = 2 * self.pair + self.is_edge
        self.fixed = np.array([FIXED_COSTS.get(row.condition, np.nan) for row in rows])
        self.features = _matrix(
            [{row.condition: 1, f"{row.condition}.gap": row.gap} for row in rows]
        )
        self.kinds = _matrix([{row.kind.name: 1, "node.rarity": row.kind.rarity} for row in rows])

    def best_weights(self, costs: Costs) -> Costs:
        # A weaker match never costs less, and a costlier mapping is never more likely entailed.
        bounds = [(0 if name.endswith(".gap") else None, None) for name in _NAMES]
        fitted = minimize(
            self._loss,
            np.array([*_vector(costs), 3.0, 1.0]),
            args=(costs.alpha,),
            jac=True,
            method="L-BFGS-B",
            bounds=[*bounds, (0.5, 30), (None, None)],
        ).x
        self.link = fitted[-2:]
        named = {name: round(float(value), 4) for name, value in zip(_NAMES, fitted, strict=False)}
        weights, importance = (
            {n: named[n] for n in part} for part in (PRIOR.weights, PRIOR.importance)
        )
        return Costs(costs.alpha, weights, importance)

    def best_alpha(self, costs: Costs) -> Costs:
        def loss(free: Vector) -> float:
            return self._loss(np.array([*_vector(costs), *free[1:]]), free[0])[0]

        bounds = [_ALPHAS, (0.5, 30), (None, None)]
        fitted = minimize(loss, np.array([costs.alpha, *self.link]), bounds=bounds).x
        return replace(costs, alpha=round(float(fitted[0]), 2))

    def _loss(self, parameters: Vector, alpha: float) -> tuple[float, Vector]:
        weights, (slope, offset) = parameters[:-2], parameters[-2:]
        cost = np.where(np.isnan(self.fixed), expit(self.features @ weights), self.fixed)
        mass = np.exp(self.kinds @ weights)
        within = mass / np.bincount(self.group, mass)[self.group]
        share = within * np.where(self.is_edge, 1 - alpha, np.where(self.has_edges, alpha, 1))
        total = np.bincount(self.pair, share * cost)

        log_odds = offset - slope * total
        drift = weights - _vector(PRIOR)
        loss = (np.logaddexp(0, log_odds) - self.target * log_odds).sum()
        loss += _SHRINKAGE / 2 * drift @ drift

        error = expit(log_odds) - self.target
        pull = -slope * error[self.pair] * share
        group_mean = np.bincount(self.group, within * cost)[self.group]
        gradient = self.features.T @ (pull * cost * (1 - cost)) + _SHRINKAGE * drift
        gradient += self.kinds.T @ (pull * (cost - group_mean))
        return float(loss), np.array([*gradient, -error @ total, error.sum()])


def _vector(costs: Costs) -> Vector:
    named = {**costs.weights, **costs.importance}
    return np.array([named[name] for name in _NAMES])


def _matrix(rows: list[dict[str, float]]) -> csr_array:
    cells = [
        (value, index, _COLUMN[name])
        for index, row in enumerate(rows)
        for name, value in row.items()
        if name in _COLUMN
    ]
    values, indices, columns = np.array(cells).reshape(-1, 3).T
    return csr_array((values, (indices.astype(int), columns.astype(int))), (len(rows), len(_NAMES)))
