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
# Aria Haghighi, Andrew Ng and Christopher Manning, "Robust Textual Inference via Graph Matching".
_HAGHIGHI = "Haghighi, Ng and Manning 2005"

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
    Figure(_HAGHIGHI, "bow", None, accuracy=0.495, cws=0.548),
    Figure(_HAGHIGHI, "tfidf", None, accuracy=0.518, cws=0.56),
    Figure(_HAGHIGHI, "graph", None, accuracy=0.568, cws=0.614),
    Figure(_HAGHIGHI, "graph-by-task", None, accuracy=0.567, cws=0.631),
    Figure(_HAGHIGHI, "graph", "CD", accuracy=0.72, cws=0.742),
    Figure(_HAGHIGHI, "graph", "IE", accuracy=0.559, cws=0.583),
    Figure(_HAGHIGHI, "graph", "IR", accuracy=0.522, cws=0.564),
    Figure(_HAGHIGHI, "graph", "MT", accuracy=0.5, cws=0.497),
    Figure(_HAGHIGHI, "graph", "PP", accuracy=0.58, cws=0.741),
    Figure(_HAGHIGHI, "graph", "QA", accuracy=0.538, cws=0.537),
    Figure(_HAGHIGHI, "graph", "RC", accuracy=0.521, cws=0.539),
    Figure(_HAGHIGHI, "graph-by-task", "CD", accuracy=0.76, cws=0.771),
    Figure(_HAGHIGHI, "graph-by-task", "IE", accuracy=0.558, cws=0.595),
    Figure(_HAGHIGHI, "graph-by-task", "IR", accuracy=0.511, cws=0.572),
    Figure(_HAGHIGHI, "graph-by-task", "MT", accuracy=0.433, cws=0.489),
    Figure(_HAGHIGHI, "graph-by-task", "PP", accuracy=0.58, cws=0.746),
    Figure(_HAGHIGHI, "graph-by-task", "QA", accuracy=0.554, cws=0.556),
    Figure(_HAGHIGHI, "graph-by-task", "RC", accuracy=0.529, cws=0.523),
)

# The graph matcher's accuracy by the source of its weights, on a split of the development set.
GRAPH_WEIGHTS_ACCURACY = {"random": 0.53, "equal": 0.54, "learned": 0.57}

# Accuracies commonly quoted for systems with no neural model.
TRANSPARENT_ACCURACY = {
    "rte1_test": "best entrant 0.586; later work 0.63",
    "rte2_test": "LCC 0.653; with extra training data 0.754",
    "rte3_test": "Excitement Open Platform 0.644 to 0.668; LCC over 0.80",
    "sick_test": "LangPro 0.814, ccg2lambda 0.831",
}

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
