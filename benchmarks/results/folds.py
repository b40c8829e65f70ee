"""Cross-validation of the graph matcher on the development set, always over the same folds."""

from toolkit import Workspace
from toolkit.db import catalog, connection
from toolkit.systems import training
from toolkit.systems.graph.costs import Costs
from toolkit.systems.graph.system import GraphMatching

DEVELOPMENT = "rte1_dev"


def prepare(workspace: Workspace) -> None:
    """Parse the development set and derive its graphs."""
    workspace.build_db(DEVELOPMENT, systems="graph")


def outcomes(workspace: Workspace, system: GraphMatching, costs: Costs | None) -> dict[int, bool]:
    """Whether each held-out pair is decided rightly. Given `costs`, only thresholds are fitted."""
    with connection.writing(workspace.path) as db:
        datasets = [each for each in catalog.datasets(db) if each.name == DEVELOPMENT]
        pairs = training.labelled_pairs(db, datasets)
        held_out = training.cross_validate(system.fitter(db, datasets, costs), pairs)
    return {row["pair_key"]: training.is_correct(row) for row in held_out}
