"""Rus's first experiment: containment on the RTE-1 test set."""

from collections.abc import Iterator

from benchmarks.results.tables import beside_paper, evaluate, table
from toolkit import Workspace
from toolkit.analysis import published
from toolkit.result import Row

SYSTEMS = ("dep", "dep-partial", "always-true", "always-false")
DATASET = "rte1_test"
TITLE = "Containment on the RTE-1 test set"


def section(workspace: Workspace) -> Iterator[str]:
    workspace.build_db(DATASET, systems=SYSTEMS)
    yield (
        f"`toolkit eval --dataset {DATASET}`, beside Table 1 of Rus (2006). The paper proposes\n"
        "`dep-partial` without testing it, and does not say how its CWS orders ties."
    )
    overall = evaluate(workspace, SYSTEMS, DATASET)
    yield table([{"system": f"`{row['system']}`", **beside_paper(row)} for row in overall])
    yield table([_of_entailment(row) for row in overall])
    yield "### `dep` by application"
    yield f"`toolkit eval --dataset {DATASET} --system dep --by task`"
    by_task = evaluate(workspace, ["dep"], DATASET, by="task")
    yield table([{"application": row["task"], **beside_paper(row)} for row in by_task])


def _of_entailment(row: Row) -> Row:
    paper = published.find(row["system"], row["dataset"])
    return {
        "system": f"`{row['system']}`",
        "precision": row["precision"],
        "paper's precision": paper and paper.precision,
        "recall": row["recall"],
        "F1": row["f1"],
        "average precision": row["average_precision"],
    }
