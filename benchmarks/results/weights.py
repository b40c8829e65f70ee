"""What learning adds: the matcher under random, equal, prior and learned weights."""

import math
from collections.abc import Callable, Iterator
from random import Random
from statistics import fmean

from benchmarks.results import folds
from benchmarks.results.tables import paragraph, table
from toolkit import Workspace
from toolkit.analysis import published
from toolkit.systems.graph.costs import PRIOR, Costs
from toolkit.systems.graph.system import GraphMatching
from toolkit.systems.training import FOLDS

TITLE = "Random, equal and learned weights"
_SEEDS = 3


def section(workspace: Workspace) -> Iterator[str]:
    folds.prepare(workspace)
    trials: dict[str, list[Costs | None]] = {
        "random": [_drawn(Random(seed).gauss) for seed in range(_SEEDS)],
        "equal": [_drawn(lambda: 0.0)],
        "prior": [PRIOR],
        "learned": [None],
    }
    outcomes = {
        name: [folds.outcomes(workspace, GraphMatching(), costs) for costs in each]
        for name, each in trials.items()
    }
    accuracies = {name: [fmean(run.values()) for run in runs] for name, runs in outcomes.items()}
    pairs = len(outcomes["learned"][0])
    yield paragraph(
        f"The accuracy of `graph` on the {pairs} pairs of `{folds.DEVELOPMENT}`, by {FOLDS}-fold "
        "cross-validation with the pairs of one text in one fold. `learned` fits weights, alpha "
        "and thresholds in each fold; the other rows fit only thresholds. The paper's figures are "
        "on one split of the same set."
    )
    yield table(
        [
            {
                "weights": name,
                "accuracy": fmean(each),
                "range over seeds": f"{min(each):.3f} to {max(each):.3f}" if each[1:] else None,
                "paper's accuracy": published.GRAPH_WEIGHTS_ACCURACY.get(name),
            }
            for name, each in accuracies.items()
        ]
    )
    yield paragraph(
        "`random` draws every weight and importance from a standard normal (absolute values for "
        f"the weights of gaps), and is the mean of {_SEEDS} seeds. `equal` sets them all to 0, so "
        "that each learned condition costs 0.5. Both have alpha 0.5, and keep the fixed costs and "
        "the checks. `prior` is the untrained model that learning starts from and shrinks towards. "
        "The rules and the prior were chosen with this set in view, which cross-validation does "
        f"not correct for. One accuracy has a standard error of about {0.5 / math.sqrt(pairs):.2f}."
    )


def _drawn(draw: Callable[[], float]) -> Costs:
    weights = {name: abs(draw()) if name.endswith(".gap") else draw() for name in PRIOR.weights}
    return Costs(0.5, weights, {name: draw() for name in PRIOR.importance})
