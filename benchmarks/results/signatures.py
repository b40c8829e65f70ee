"""What produced the figures: the signature of each run on the test set."""

from collections.abc import Iterator

from benchmarks.results import containment, evidence, graph
from toolkit import Workspace

TITLE = "Signatures"


def section(workspace: Workspace) -> Iterator[str]:
    for module in (containment, graph):
        workspace.build_db(module.DATASET, systems=module.SYSTEMS)
    workspace.build_db(*evidence.DATASETS, systems="evidence")
    yield "\n".join(
        f"- `{run['system']}` on `{run['dataset']}`: `{run['signature']}`"
        for run in workspace.sql("select system, dataset, signature from runs order by all")
        if run["dataset"] in evidence.DATASETS
    )
