"""Rus's first experiment: containment on the RTE-1 test set."""

from collections.abc import Iterator

from benchmarks.results.tables import accuracy, evaluate, table
from toolkit import Workspace
from toolkit.analysis import published
from toolkit.result import Row

SYSTEMS = ("dep", "dep-partial", "always-true", "always-false")
DATASET = "rte1_test"


def section(workspace: Workspace) -> Iterator[str]:
    workspace.build_db(DATASET, systems=SYSTEMS)
    yield "## Containment on the RTE-1 test set"
    yield (
        f"`toolkit eval --dataset {DATASET}`, beside Table 1 of Rus (2006). The paper proposes\n"
        "`dep-partial` without testing it, and does not say how its CWS orders ties."
    )
    overall = evaluate(workspace, SYSTEMS, DATASET)
    yield table([{"system": f"`{row['system']}`", **_beside_paper(row)} for row in overall])
    yield table([_of_entailment(row) for row in overall])
    yield "### `dep` by application"
    yield f"`toolkit eval --dataset {DATASET} --system dep --by task`"
    by_task = evaluate(workspace, ["dep"], DATASET, by="task")
    yield table([{"application": row["task"], **_beside_paper(row)} for row in by_task])


def _beside_paper(row: Row) -> Row:
    paper = published.find(row["system"], row["dataset"], row.get("task"))
    return {
        "pairs": row["n"],
        "accuracy": accuracy(row),
        "paper's accuracy": paper and paper.accuracy,
        "CWS": row["cws"],
        "CWS, file order": row["cws_file"],
        "paper's CWS": paper and paper.cws,
    }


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
