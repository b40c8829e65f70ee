"""What a report covers: its datasets, their systems, and which of them leads."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from toolkit import fingerprints
from toolkit.analysis import drawing, groups, published, slices, stored_standing
from toolkit.analysis.standing import Standing
from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError
from toolkit.reporting import glossary
from toolkit.reporting.queries import Query, grouped
from toolkit.result import Row

# A dataset's name proves nothing, so the papers' test set is known by its content.
RTE1_TEST_HASH = "22f8b308ca19"
_MOST_FIELDS = 6


@dataclass(frozen=True)
class Dataset:
    """A dataset in a report. Its lead system comes first; `matcher` supplies triplets.

    `contenders` are no baselines, and `own` are the user's own among them. `fields`
    are the source's that are worth a table, each with the separator of its tags.
    """

    name: str
    systems: list[str]
    contenders: list[str]
    own: list[str]
    matcher: str | None
    sizes: dict[str | None, Row]
    runs: dict[str, Row]
    comparable: list[str]
    stored: dict[str, catalog.Run]
    three_way: list[str]
    fields: dict[str, str | None]
    standings: dict[str, Standing]

    @property
    def classes(self) -> int:
        """The classes on which all its systems but the baselines can be counted."""
        return 3 if self.three_way and set(self.contenders) <= set(self.three_way) else 2

    @property
    def most_classes(self) -> int:
        """Those of its finest system. Baselines count only where there is no other."""
        return 3 if set(self.three_way) & set(self.contenders or self.systems) else 2

    @property
    def two_way(self) -> list[str]:
        """The systems that are counted on two classes, although the gold labels say more."""
        is_finer = {"neutral", "contradiction"} & set(self.golds)
        return [each for each in self.systems if is_finer and each not in self.three_way]

    @property
    def lead(self) -> str:
        return self.systems[0]

    @property
    def size(self) -> int:
        return sum(row["n"] for row in self.sizes.values())

    @property
    def golds(self) -> list[str]:
        """The gold labels that occur."""
        return sorted({gold for row in self.sizes.values() for gold in row["golds"]})

    def by_kind(self, systems: Sequence[str]) -> dict[str, list[str]]:
        """These systems, under what kind of system each is."""
        kinds = [self.stored[each].kind for each in systems]
        return {kind: [s for s in systems if self.stored[s].kind == kind] for kind in kinds}

    def has_scores(self, system: str) -> bool:
        return bool(self.stored[system].traits.has_scores)

    def has_confidences(self, system: str) -> bool:
        return bool(self.runs[system]["has_confidences"])

    def settings(self, system: str) -> dict[str, object]:
        return drawing.explaining(self.stored[system])

    def flags(self, system: str, in_training: int = 0) -> str:
        """The marks of a figure: * if trained on its pairs, then the signs of its run's remarks."""
        return "*" * bool(in_training) + "".join(self.standings[system].remarks)

    def paper(self, system: str, task: str | None = None) -> published.Figure | None:
        """What was published for a system, if it was measured on these very pairs."""
        return published.find(system, "rte1_test", task) if system in self.comparable else None


@dataclass(frozen=True)
class Scope:
    """The runs in a report, the lead system's first.

    Datasets with the user's own runs come first, and then those that no system was trained on.
    Their `rewrites` are tests and no data, so those have a page of their own and no metrics.
    `audited` names the datasets that have been audited, of which some may have no run.
    """

    runs: list[catalog.Run]
    datasets: list[Dataset]
    audited: list[str]
    rewrites: list[Row]
    rewrite_runs: list[catalog.Run]
    tasks: list[str | None]
    slice_name: str | None
    is_lead_named: bool
    inventory: Query
    sizes: Query

    @property
    def is_labelled(self) -> bool:
        return any(dataset.golds for dataset in self.datasets)

    @property
    def task_names(self) -> dict[str, str]:
        """What RTE's codes stand for. Beside other tasks, such a code may mean something else."""
        tasks = (set(filter(None, dataset.sizes)) for dataset in self.datasets)
        foreign = {task for each in tasks if each - glossary.TASKS.keys() for task in each}
        return {code: name for code, name in glossary.TASKS.items() if code not in foreign}

    def link(self, **filters: str | int) -> str:
        """The address of the pair explorer, narrowed. `of` is how many pairs a page counted."""
        return "pairs.html#" + urlencode(filters, quote_via=quote)

    def summary(
        self,
        db: Database,
        dataset: Dataset,
        group_by: str | None = None,
        step: str = "metrics/summary",
        *,
        classes: int | None = None,
    ) -> Query:
        """The rows of `eval` on one dataset, for the systems that can be counted on `classes`.

        Without those, each is counted on its own.
        """
        return Query.run(
            db,
            step,
            systems=dataset.three_way if classes == 3 else dataset.systems,
            datasets=[dataset.name],
            slice=self.slice_name,
            group_by=group_by and [group_by],
            split=dataset.fields.get(str(group_by).removeprefix("meta:")),
            two_way=classes == 2,
        )


def choose(
    db: Database, systems: Sequence[str], datasets: Sequence[str], slice_name: str | None
) -> Scope:
    """Check the names, and put the systems and datasets in the order in which they are shown."""
    slice_name = None if slice_name is None else slices.resolve(db, slice_name)
    rewrites = list(db.select("report/probed", slice=slice_name))
    parents = {row["dataset"]: row["parent_dataset"] for row in rewrites}
    datasets = [parents.get(name, name) for name in datasets]
    hashes = {x.name: x.data_hash for x in catalog.datasets(db, datasets) if x.name not in parents}
    systems = groups.systems(groups.resolve(db, systems, datasets))
    runs = [run for run in catalog.scored_runs(db, systems, datasets) if run.dataset not in parents]
    checked = {name for (name,) in db.execute("select dataset from audit_checks")}
    if not runs and not checked & hashes.keys():
        raise ToolkitError(
            "There is nothing to report on. Run `toolkit audit DATASET` or `toolkit score dep`."
        )
    order = list(dict.fromkeys(run.system for run in runs))
    where = {"datasets": list(hashes), "slice": slice_name}
    ranking = {row["system"]: row for row in db.select("report/ranking", systems=order, **where)}
    if runs and not ranking:
        raise ToolkitError(f"No scored pair is in the slice {slice_name}. Choose another --slice.")
    order = [name for name in (order if systems else ranking) if name in ranking]
    inventory = Query.run(db, "report/runs", systems=order, **where)
    decided = grouped(inventory.rows, "dataset")
    names = list(decided)
    if not datasets:
        names.sort(key=lambda name: any(row["n_in_training"] for row in decided[name]))
        names.sort(key=lambda name: not any(ranking[r["system"]]["is_own"] for r in decided[name]))
    sizes = Query.run(db, "report/applications", datasets=names, slice=slice_name)
    scored, standings = catalog.scored_runs(db), stored_standing.of_runs(db)
    three_way = set(db.execute("select system, dataset from _store.run_classes where classes = 3"))

    def describe(name: str) -> Dataset:
        rows = {row["system"]: row for row in decided[name]}
        stored = {run.system: run for run in scored if run.dataset == name}
        traits = {system: run.traits for system, run in stored.items()}
        matchers = (
            each for each in (next(iter(rows)), *traits) if "matches" in traits[each].evidence
        )
        is_corrected = db.value(
            "select count(*) from pairs where dataset = ? and gold is distinct from original_gold",
            name,
        )
        is_rte1 = hashes[name] == RTE1_TEST_HASH and slice_name is None and not is_corrected
        whole = [each for each in rows if rows[each]["coverage"] == 1]
        return Dataset(
            name,
            systems=list(rows),
            contenders=[each for each in rows if not ranking[each]["is_constant"]],
            own=[each for each in rows if ranking[each]["is_own"]],
            matcher=next(matchers, None),
            sizes={row["task"]: row for row in sizes.rows if row["dataset"] == name},
            runs=rows,
            comparable=[each for each in whole if is_rte1 and not traits[each].is_imported],
            stored=stored,
            three_way=[each for each in rows if (each, name) in three_way],
            fields={
                row["field"]: row["separator"]
                for row in db.select("report/fields", dataset=name, most=_MOST_FIELDS)
            },
            standings={each.system: each for each in standings if each.dataset == name},
        )

    by_name = {(run.system, run.dataset): run for run in catalog.runs(db) if run.signature}
    rewrites = [row for row in rewrites if row["parent_dataset"] in names and row["rewrites"]]
    rewritten = [row["dataset"] for row in rewrites]
    return Scope(
        runs=[by_name[s, d] for s in order for d in names if (s, d) in by_name],
        datasets=[describe(name) for name in names],
        audited=[x for x in hashes if x in checked and (x in names or datasets or not systems)],
        rewrites=rewrites,
        rewrite_runs=[by_name[s, d] for s in order for d in rewritten if (s, d) in by_name],
        tasks=list(dict.fromkeys(row["task"] for row in sizes.rows)),
        slice_name=slice_name,
        is_lead_named=bool(systems),
        inventory=inventory,
        sizes=sizes,
    )


def slug(*names: str | None) -> str:
    """Part of a file name that is safe on any system, and distinct for other names."""
    words = re.sub("[^a-z0-9]+", "-", " ".join(name or "none" for name in names).lower())
    return f"{words.strip('-')[:40]}-{fingerprints.of_values(*names)[:8]}"
