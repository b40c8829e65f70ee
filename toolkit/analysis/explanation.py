"""A decision together with the evidence for it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from html import escape
from typing import TYPE_CHECKING, Any

from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError
from toolkit.result import Row
from toolkit.systems.registry import evidence_of

if TYPE_CHECKING:
    import pyarrow as pa


@dataclass(frozen=True)
class Drawing:
    """What a pair is drawn from, and the function of a higher layer that makes a page of it."""

    tables: Mapping[str, pa.Table]
    render: Callable[[Sequence[Explanation]], str]


@dataclass(frozen=True)
class Explanation:
    """One system's decision on one pair.

    `evidence` holds named lists of rows, such as `matches`. A pair given to `judge` has no
    dataset, id, task or gold label.
    """

    system: str
    dataset: str | None
    pair_id: str | None
    task: str | None
    text: str
    hypothesis: str
    gold: str | None
    label: str
    score: float
    confidence: float | None
    correct: bool | None
    basis: str
    in_training: bool
    evidence: Mapping[str, list[Row]]
    drawing: Drawing | None = field(default=None, compare=False, repr=False)

    @property
    def entailed(self) -> bool:
        """Whether the decision is `entailment`."""
        return self.label == "entailment"

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as `--format json` prints them: each list of evidence is a key."""
        fields = asdict(replace(self, drawing=None))
        del fields["drawing"]
        evidence = fields.pop("evidence")
        return {**fields, **evidence}

    def _repr_html_(self) -> str | None:
        """A frame, which keeps the page's styles and scripts apart from the notebook's."""
        if self.drawing is None:
            return None
        return (
            '<iframe title="Explanation" sandbox="allow-scripts" '
            'style="width: 100%; height: 50rem; border: 0; resize: vertical" '
            f'srcdoc="{escape(self.drawing.render([self]))}"></iframe>'
        )


def explain_run(db: Database, run: catalog.Run, pair_id: str | None = None) -> list[Explanation]:
    """A run's decisions in the order of the source: all of them, or the one on `pair_id`."""
    with db.variables(system=run.system, dataset=run.dataset, pair_id=pair_id):
        decisions = db.select("explain/decisions")
        evidence: dict[str, dict[str, list[Row]]] = {}
        for name in evidence_of(run.kind):
            evidence[name] = defaultdict(list)
            for row in db.select(f"explain/{name}"):
                evidence[name][row.pop("pair_id")].append(row)
    if pair_id is not None and not decisions:
        raise ToolkitError(
            f"{run.dataset} has no pair with the id {pair_id!r} that {run.system} has decided. "
            "The view `predictions` lists the ids."
        )
    return [
        Explanation(evidence={name: rows[row["pair_id"]] for name, rows in evidence.items()}, **row)
        for row in decisions
    ]
