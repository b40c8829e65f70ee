"""Figures that papers report, to show beside ours. Nothing is fitted to them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """One row of a paper's table, under the name of the system here that corresponds to it."""

    source: str
    system: str
    task: str | None
    accuracy: float
    cws: float
    precision: float | None = None
    dataset: str = "rte1_test"


# Vasile Rus, "Dependency-based Textual Entailment", 2006.
_RUS = "Rus 2006, Table 1"

FIGURES = (
    # The table's precisions for the two baselines, 0 and 1, are their recalls, and are left out.
    Figure(_RUS, "always-false", None, accuracy=0.5, cws=0.4906),
    Figure(_RUS, "always-true", None, accuracy=0.5, cws=0.5094),
    Figure(_RUS, "dep", None, accuracy=0.527, cws=0.535, precision=0.5311),
    Figure(_RUS, "dep", "CD", accuracy=0.66, cws=0.7092),
    Figure(_RUS, "dep", "IE", accuracy=0.5583, cws=0.5985),
    Figure(_RUS, "dep", "IR", accuracy=0.5333, cws=0.5419),
    Figure(_RUS, "dep", "MT", accuracy=0.4583, cws=0.4721),
    Figure(_RUS, "dep", "PP", accuracy=0.48, cws=0.4402),
    Figure(_RUS, "dep", "QA", accuracy=0.4, cws=0.3477),
    Figure(_RUS, "dep", "RC", accuracy=0.45, cws=0.44),
)

# Rus's second experiment. Its figure stays out of FIGURES, since the ids of the pairs that it was
# measured on are unpublished and no run here is comparable.
FULL_OVERLAP_PAIRS = 106
FULL_OVERLAP_ENTAILED = 44
FULL_OVERLAP_SELECTED = 47
FULL_OVERLAP_FIGURE = Figure("Rus 2006, Table 2", "dep", None, 0.617, 0.6074, 0.5556)


def find(system: str, dataset: str, task: str | None = None) -> Figure | None:
    """What was published for a system on a whole dataset, or on one application in it."""
    wanted = (system, dataset, task)
    return next((f for f in FIGURES if (f.system, f.dataset, f.task) == wanted), None)
