"""The cost model: what a substitution costs, and how much each node and edge counts.

A substitution costs sigmoid(w . features). Its features are the condition that holds and, for a
graded condition, how far it is from holding fully. For a path that is its length, so the odds of
its cost grow exponentially with distance.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from toolkit.systems.odds import sigmoid

# Conditions whose cost is not learned. Antonyms and unequal numbers have to be mapped to each other
# for the checks to see them, so their costs may not rise to that of no match.
FIXED_COSTS = {
    "vertex.exact": 0.0,
    "vertex.antonym": 0.3,
    "vertex.number": 0.7,
    "vertex.none": 1.0,
    "path.exact": 0.0,
    "path.none": 1.0,
}

# Where learning starts, and what it shrinks towards: the paper's ladder of conditions, as log odds.
PRIOR_WEIGHTS = {
    "vertex.part": -2.5,
    "vertex.stem": -2.0,
    "vertex.derivation": -1.8,
    "vertex.synonym": -1.4,
    "vertex.hypernym": -0.8,
    "vertex.hypernym.gap": 1.0,
    "vertex.entity-type": -0.4,
    "vertex.overlap": -1.5,
    "vertex.overlap.gap": 2.5,
    "vertex.hyponym": 0.0,
    "vertex.hyponym.gap": 1.0,
    "vertex.verbocean": 0.4,
    "vertex.resnik": 0.2,
    "vertex.resnik.gap": 1.0,
    "vertex.embedding": 0.0,
    "vertex.embedding.gap": 1.5,
    "vertex.lsa": 0.4,
    "vertex.lsa.gap": 1.0,
    "vertex.pos": 3.0,
    "path.role": -2.0,
    "path.partial": -1.0,
    "path.partial.gap": 2.0,
    "path.ancestor": -0.7,
    "path.ancestor.gap": 0.7,
    "path.kinked": 0.0,
    "path.kinked.gap": 0.7,
    "path.loose": 1.0,
    "path.loose.gap": 1.5,
}

# The logarithm of how much a node or edge of each class counts.
PRIOR_IMPORTANCE = {
    **dict.fromkeys(("node.person", "node.place", "node.organisation", "node.name"), 0.3),
    **dict.fromkeys(("node.number", "node.time", "node.noun", "node.verb"), 0.0),
    "node.rarity": 0.5,  # added for each unit of a word's rarity
    "node.adjective": -0.3,
    "node.adverb": -0.7,
    "node.other": -1.2,
    "edge.subj": 0.5,
    "edge.obj": 0.5,
    "edge.mod": -0.5,
    "edge.comp": -0.3,
    "edge.coordination": -1.0,
    "edge.preposition": 0.0,
}

_EDGE_CLASSES = {
    **{label: f"edge.{label}" for label in ("subj", "obj", "mod", "comp")},
    **dict.fromkeys(("num", "poss", "neg"), "edge.mod"),
    **dict.fromkeys(("and", "or", "but", "nor"), "edge.coordination"),
}


class Kind(NamedTuple):
    """What decides how much a node or edge counts."""

    name: str
    rarity: float = 0.0


def edge_kind(label: str) -> Kind:
    """An edge counts by its label."""
    return Kind(_EDGE_CLASSES.get(label, "edge.preposition"))


@dataclass(frozen=True)
class Costs:
    """The learned part of a graph system."""

    alpha: float
    weights: Mapping[str, float]
    importance: Mapping[str, float]

    def __post_init__(self) -> None:
        if (
            self.weights.keys() != PRIOR_WEIGHTS.keys()
            or self.importance.keys() != PRIOR_IMPORTANCE.keys()
        ):
            raise ValueError("the weights are not those of the graph matcher's features")
        learned = (*self.weights.values(), *self.importance.values())
        if not 0 <= self.alpha <= 1 or not all(abs(each) <= 100 for each in learned):
            raise ValueError("alpha, a weight or an importance is out of range")

    def of(self, condition: str, gap: float = 0.0) -> float:
        """The cost of a substitution, in [0, 1]."""
        if condition in FIXED_COSTS:
            return FIXED_COSTS[condition]
        log_odds = self.weights[condition] + gap * self.weights.get(f"{condition}.gap", 0.0)
        return sigmoid(log_odds)

    def shares(self, nodes: list[Kind], edges: list[Kind]) -> tuple[list[float], list[float]]:
        """Each node's and edge's share of a mapping's cost, given their kinds. They sum to 1."""
        alpha = self.alpha if edges else 1.0
        return self._spread(alpha, nodes), self._spread(1 - alpha, edges)

    def _spread(self, total: float, kinds: list[Kind]) -> list[float]:
        per_rarity = self.importance["node.rarity"]
        masses = [math.exp(self.importance[name] + per_rarity * rarity) for name, rarity in kinds]
        whole = sum(masses)
        return [total * mass / whole for mass in masses]


PRIOR = Costs(0.7, PRIOR_WEIGHTS, PRIOR_IMPORTANCE)
