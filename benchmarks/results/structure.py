"""Generated pairs that only structure decides."""

from collections.abc import Iterator

from benchmarks import constructions
from benchmarks.results.tables import accuracy, paragraph, table
from toolkit import Workspace

TITLE = "Generated constructions"
_SYSTEMS = ("evidence", "graph", "dep", "bow")
_PER_TEMPLATE = 20


def section(workspace: Workspace) -> Iterator[str]:
    pairs = constructions.generate(_PER_TEMPLATE, seed=1)
    rows = workspace.build_db(pairs, name="constructions", systems=_SYSTEMS)
    yield paragraph(
        f"{len(pairs)} pairs from the {len(constructions.TEMPLATES)} templates of "
        "`benchmarks/constructions.py`, whose kinds follow the HANS paper (McCoy, Pavlick and "
        "Linzen 2019). This is generated development data: no weight is fitted to it, but the "
        "rules of `evidence` were developed on these templates, so its figure is no estimate for "
        "HANS. The intervals treat pairs of one template as independent, and so are too narrow."
    )
    yield table([{"system": f"`{row['system']}`", "accuracy": accuracy(row)} for row in rows])
    by_task = workspace.eval("evidence", "constructions", by="task")
    weak = [f"{r['task']} ({r['accuracy']:.2f})" for r in by_task if r["accuracy"] < 0.9]
    yield paragraph(f"Templates where `evidence` is below 0.9: {', '.join(weak) or 'none'}.")
