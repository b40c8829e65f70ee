"""What a report covers, and the queries that it shows beside their rows."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import quote, urlencode

from toolkit import fingerprints
from toolkit.analysis import published, slices
from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError
from toolkit.reporting.pages import shown_sql
from toolkit.result import Row

# A dataset's name proves nothing, so the papers' test set is known by its content.
RTE1_TEST_HASH = "22f8b308ca19"


@dataclass(frozen=True)
class Query:
    """A step's rows, with what a reader needs to get them again."""

    step: str
    variables: dict[str, object]
    rows: list[Row]

    @classmethod
    def run(cls, db: Database, step: str, **variables: object) -> Query:
        return cls(step, variables, list(db.select(step, **variables)))

    @property
    def sql(self) -> str:
        return shown_sql(self.step, **self.variables)

    def by_task(self, tasks: Iterable[str | None]) -> dict[str | None, Query]:
        """What the step gives when its parameter `task` is set to each of these."""
        rows = grouped(self.rows, "task")
        return {
            task: replace(self, variables=self.variables | {"task": task or ""}, rows=rows[task])
            for task in tasks
        }


@dataclass(frozen=True)
class Dataset:
    """A dataset in a report. Its systems come best first; `matcher` supplies triplets."""

    name: str
    systems: list[str]
    contenders: list[str]
    matcher: str | None
    sizes: dict[str | None, Row]
    runs: dict[str, Row]
    comparable: list[str]

    @property
    def lead(self) -> str:
        return self.systems[0]

    @property
    def size(self) -> int:
        return sum(row["n"] for row in self.sizes.values())

    def flags(self, system: str, in_training: int) -> str:
        """The marks of a figure: * if trained on its pairs, † if the run is partial."""
        return ("*" if in_training else "") + ("†" if self.runs[system]["coverage"] < 1 else "")

    def paper(self, system: str, task: str | None = None) -> published.Figure | None:
        """What was published for a system, if it was measured on these very pairs."""
        return published.find(system, "rte1_test", task) if system in self.comparable else None


@dataclass(frozen=True)
class Scope:
    """The runs in a report, the lead system's first. Datasets that none trained on come first."""

    runs: list[catalog.Run]
    datasets: list[Dataset]
    tasks: list[str | None]
    slice_name: str | None
    is_lead_named: bool
    inventory: Query
    sizes: Query

    def link(self, **filters: str) -> str:
        """The address of the pair explorer, narrowed."""
        return "pairs.html#" + urlencode(filters, quote_via=quote)

    def summary(self, db: Database, dataset: Dataset, group_by: str | None = None) -> Query:
        """The rows of `eval` on one dataset."""
        return Query.run(
            db,
            "metrics/summary",
            systems=dataset.systems,
            datasets=[dataset.name],
            slice=self.slice_name,
            group_by=group_by,
        )


def choose(
    db: Database, systems: Sequence[str], datasets: Sequence[str], slice_name: str | None
) -> Scope:
    """Check the names, and put the systems and datasets in the order in which they are shown."""
    runs = catalog.scored_runs(db, systems, datasets)
    if not runs:
        raise ToolkitError("There is no run to report on. Make one with `toolkit score dep`.")
    slice_name = None if slice_name is None else slices.resolve(db, slice_name)
    hashes = {each.name: each.data_hash for each in catalog.datasets(db, datasets)}
    order = list(dict.fromkeys(run.system for run in runs))
    where = {"datasets": list(hashes), "slice": slice_name}
    ranking = {row["system"]: row for row in db.select("report/ranking", systems=order, **where)}
    if not ranking:
        raise ToolkitError(f"No scored pair is in the slice {slice_name}. Choose another --slice.")
    order = [name for name in (order if systems else ranking) if name in ranking]
    inventory = Query.run(db, "report/runs", systems=order, **where)
    decided = grouped(inventory.rows, "dataset")
    names = list(decided)
    if not datasets:
        names.sort(key=lambda name: any(row["n_in_training"] for row in decided[name]))
    sizes = Query.run(db, "report/applications", datasets=names, slice=slice_name)
    scored = catalog.scored_runs(db)

    def describe(name: str) -> Dataset:
        own = {row["system"]: row for row in decided[name]}
        traits = {run.system: run.traits for run in scored if run.dataset == name}
        matchers = (
            each for each in (next(iter(own)), *traits) if "matches" in traits[each].evidence
        )
        is_rte1 = hashes[name] == RTE1_TEST_HASH and slice_name is None
        return Dataset(
            name,
            systems=list(own),
            contenders=[each for each in own if not ranking[each]["is_constant"]],
            matcher=next(matchers, None),
            sizes={row["task"]: row for row in sizes.rows if row["dataset"] == name},
            runs=own,
            comparable=[each for each in own if is_rte1 and not traits[each].is_imported],
        )

    by_name = {(run.system, run.dataset): run for run in runs}
    return Scope(
        runs=[by_name[s, d] for s in order for d in names if (s, d) in by_name],
        datasets=[describe(name) for name in names],
        tasks=list(dict.fromkeys(row["task"] for row in sizes.rows)),
        slice_name=slice_name,
        is_lead_named=bool(systems),
        inventory=inventory,
        sizes=sizes,
    )


def grouped(rows: Iterable[Row], column: str) -> defaultdict[Any, list[Row]]:
    """The rows under each value of a column, in their order."""
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups


def slug(*names: str | None) -> str:
    """Part of a file name that is safe on any system, and distinct for other names."""
    words = re.sub("[^a-z0-9]+", "-", " ".join(name or "none" for name in names).lower())
    return f"{words.strip('-')[:40]}-{fingerprints.of_values(*names)[:8]}"
