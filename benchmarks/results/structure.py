"""Generated pairs that only structure decides."""

from collections.abc import Iterator

from benchmarks import constructions
from benchmarks.results.tables import accuracy, paragraph, table
from toolkit import Workspace

TITLE = "Generated constructions"
_SYSTEMS = ("evidence", "graph", "dep", "bow")
_PER_TEMPLATE = 20
_WORDS = {"development": constructions.DEVELOPMENT, "held_out": constructions.HELD_OUT}


def section(workspace: Workspace) -> Iterator[str]:
    rows = {system: {"system": f"`{system}`"} for system in _SYSTEMS}
    for name, words in _WORDS.items():
        pairs = constructions.generate(_PER_TEMPLATE, words)
        for row in workspace.build_db(pairs, name=name, systems=_SYSTEMS):
            rows[row["system"]][f"{name.replace('_', '-')} words"] = accuracy(row)
    yield paragraph(
        f"Accuracy on two sets of {len(pairs):,} pairs from `benchmarks/constructions.py`, whose "
        "kinds follow the HANS paper (McCoy, Pavlick and Linzen 2019). No weight is fitted to "
        "them. The rules of `evidence` were developed on these templates with the development "
        "words, so the held-out words test the parser and the word lists, not new constructions. "
        "The intervals treat pairs of one template as independent, and so are too narrow."
    )
    yield table(list(rows.values()))
    by_task = workspace.eval("evidence", "held_out", by="task")
    weak = [f"{r['task']} ({r['accuracy']:.2f})" for r in by_task if r["accuracy"] < 0.9]
    yield paragraph(
        f"With held-out words, `evidence` is below 0.9 on: {', '.join(weak) or 'none'}."
    )
