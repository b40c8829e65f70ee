"""A decision together with the evidence for it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from html import escape
from typing import TYPE_CHECKING, Any

from toolkit.analysis import drawing as tables
from toolkit.analysis import standing, stored_standing
from toolkit.db import catalog
from toolkit.db.catalog import Run
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError
from toolkit.result import Row

if TYPE_CHECKING:
    import pyarrow as pa

Render = Callable[[Sequence["Explanation"]], str]


@dataclass(frozen=True)
class Drawing:
    """What a pair is drawn from, and the function of a higher layer that makes a page of it."""

    tables: Mapping[str, pa.Table]
    render: Render


@dataclass(frozen=True)
class Explanation:
    """One system's decision on one pair.

    `evidence` holds named lists of rows, such as `matches`, or `flips` after `why`. A pair given to
    `judge` has no dataset, id, task or gold label. `label` and `score` are None where there was no
    answer. `truncated` tells of the pair, and `outdated` and `coverage` of its run.
    """

    system: str
    dataset: str | None
    pair_id: str | None
    task: str | None
    text: str
    hypothesis: str
    gold: str | None
    label: str | None
    score: float | None
    confidence: float | None
    correct: bool | None
    basis: str
    in_training: bool
    evidence: Mapping[str, list[Row]]
    drawing: Drawing | None = field(default=None, compare=False, repr=False)
    rationale: str | None = None
    truncated: bool = False
    outdated: bool = False
    coverage: float = 1.0

    @property
    def remarks(self) -> list[str]:
        """What a reader must know of the run, and of how much of this pair it read."""
        run = standing.Standing(self.system, str(self.dataset), self.coverage, self.outdated, 0)
        return [*run.remarks.values(), *["This pair was truncated for a model."] * self.truncated]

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


def explain_run(db: Database, run: Run, pair_ids: Sequence[str]) -> list[Explanation]:
    """A run's decisions on these pairs, in their order."""

    def by_pair(name: str) -> dict[str, list[Row]]:
        found = defaultdict(list)
        for row in tables.select(db, name, [run], pair_ids).to_pylist():
            hidden = [key for key in row if key in ("pair_id", "system") or key.startswith("_")]
            found[row["pair_id"]].append({key: row[key] for key in row if key not in hidden})
        return found

    pairs, verdicts = by_pair("pairs"), by_pair("verdicts")
    if missing := [pair_id for pair_id in pair_ids if pair_id not in verdicts]:
        raise ToolkitError(
            f"{run.dataset} has no pair with the id {missing[0]!r} that {run.system} has decided. "
            "The view `predictions` lists the ids."
        )
    evidence = {name: by_pair(name) for name in run.traits.evidence}
    edits = {name: by_pair(name) for name in tables.what_ifs(db)}
    return [
        Explanation(
            system=run.system,
            pair_id=pair_id,
            evidence={name: rows[pair_id] for name, rows in evidence.items()}
            | {name: rows[pair_id] for name, rows in edits.items() if pair_id in rows},
            **{key: value for key, value in pairs[pair_id][0].items() if key != "position"},
            **verdicts[pair_id][0],
        )
        for pair_id in pair_ids
    ]


def explain_stored(
    db: Database, dataset: str, pair_id: str, systems: Sequence[str], render: Render
) -> Explanation:
    """The decision of the first of `systems`, or of all, able to draw itself beside the others."""
    runs, every = (
        catalog.scored_runs(db, systems, [dataset]),
        catalog.scored_runs(db, (), [dataset]),
    )
    if not runs:
        raise ToolkitError(f"No system is scored on {dataset}. Run `toolkit score dep`.")
    (explanation,) = explain_run(db, runs[0], [pair_id])
    (own,) = stored_standing.of_runs(db, [runs[0].system], [dataset])
    drawing = drawn(db, every, pair_id, render)
    return replace(explanation, drawing=drawing, outdated=own.outdated, coverage=own.coverage)


def drawn(db: Database, runs: Sequence[Run], pair_id: str, render: Render) -> Drawing:
    """What one pair is drawn from, with the verdicts of `runs`."""
    described = tables.described(db, runs)
    return Drawing(tables.fetch(db, runs, [pair_id]) | {"runs": described}, render)
