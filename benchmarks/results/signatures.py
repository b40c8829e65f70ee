"""What produced the figures: the signature of each run that the other sections made."""

from collections.abc import Iterator

from toolkit import Workspace


def section(workspace: Workspace) -> Iterator[str]:
    yield "## Signatures"
    yield "\n".join(
        f"- `{run['system']}` on `{run['dataset']}`: `{run['signature']}`"
        for run in workspace.sql("select system, dataset, signature from runs order by all")
    )
