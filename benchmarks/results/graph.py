"""The graph matcher and its baselines on the RTE-1 test set."""

from collections.abc import Iterator

from benchmarks.results.tables import beside_paper, evaluate, paragraph, table
from toolkit import Workspace

TITLE = "Graph matching on the RTE-1 test set"
SYSTEMS = ("graph", "graph-by-task", "bow", "tfidf")
DATASET = "rte1_test"


def section(workspace: Workspace) -> Iterator[str]:
    workspace.build_db(DATASET, systems=SYSTEMS)
    yield paragraph(
        f"`toolkit eval --dataset {DATASET}`, beside Haghighi, Ng and Manning (2005). The shipped "
        "models are trained on `rte1_dev` only, and run without VerbOcean."
    )
    overall = evaluate(workspace, SYSTEMS, DATASET)
    yield table([{"system": f"`{row['system']}`", **beside_paper(row)} for row in overall])
    for system in ("graph", "graph-by-task"):
        yield f"### `{system}` by application"
        yield f"`toolkit eval --dataset {DATASET} --system {system} --by task`"
        by_task = evaluate(workspace, [system], DATASET, by="task")
        yield table([{"application": row["task"], **beside_paper(row)} for row in by_task])
