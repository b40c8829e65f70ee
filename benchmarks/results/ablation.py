"""The graph matcher without each resource and each check, on the development set."""

from collections.abc import Iterator, Mapping
from statistics import fmean

from benchmarks.results import folds
from benchmarks.results.tables import paragraph, table
from toolkit import Workspace
from toolkit.result import Row
from toolkit.systems import models
from toolkit.systems.graph.matcher import CHECKS, RESOURCES
from toolkit.systems.graph.system import GraphMatching, Parameters

TITLE = "Ablation of resources and checks"


def section(workspace: Workspace) -> Iterator[str]:
    folds.prepare(workspace)
    costs = models.shaped(Parameters, models.shipped("graph").parameters).costs
    variants = {
        **{f"`--without {name}`": GraphMatching(without=[name]) for name in RESOURCES},
        **{f"`--skip-check {name}`": GraphMatching(skip_checks=[name]) for name in CHECKS},
    }
    whole = folds.outcomes(workspace, GraphMatching(), costs)
    yield paragraph(
        f"`graph` on `{folds.DEVELOPMENT}`, with one thing switched off. Every row keeps the "
        "shipped costs, matches the pairs again, and cross-validates only the thresholds, over the "
        "folds used above. Those costs were trained on all of this set, so the accuracies are not "
        "held-out estimates: compare the rows with each other. `gained` and `lost` count the pairs "
        "that become right and wrong; where they are close, the change is noise. The default "
        "parser has no word vectors, so `embedding` changes nothing."
    )
    rows = [
        compared(name, folds.outcomes(workspace, system, costs), whole)
        for name, system in variants.items()
    ]
    yield table([compared("complete", whole, whole), *rows])


def compared(name: str, variant: Mapping[int, bool], whole: Mapping[int, bool]) -> Row:
    """A variant's outcomes against the complete system's, pair by pair."""
    gained = sum(right and not whole[key] for key, right in variant.items())
    lost = sum(right and not variant[key] for key, right in whole.items())
    return {
        "variant": name,
        "accuracy": fmean(variant.values()),
        "change": f"{(gained - lost) / len(whole):+.3f}",
        "gained": gained,
        "lost": lost,
    }
