"""What the applications' pages show. Each query runs once for a dataset, over all of them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from toolkit.db.gateway import Database
from toolkit.reporting import charts
from toolkit.reporting.queries import Query, grouped
from toolkit.reporting.scope import Dataset, Scope
from toolkit.result import Row

MOST_CHARTED = 16
_MOST_LISTED = 300
_FEWEST_LISTED = 20
_LISTED_IN_ALL = 6000
_LABELS = ("entailment", "not_entailment", "neutral", "contradiction")


@dataclass(frozen=True)
class Matrix:
    """A system's decisions by gold label, which is None for unlabelled pairs. So is no answer."""

    system: str
    golds: list[str | None]
    labels: list[str | None]
    cells: dict[tuple[str | None, str | None], Row]
    n: int
    n_in_training: int


@dataclass(frozen=True)
class Section:
    """One application in one dataset. `charts` is None where it is too small to earn them."""

    dataset: Dataset
    queries: dict[str, Query]
    matrices: list[Matrix]
    charts: dict[str, Markup] | None


def sections(
    db: Database, scope: Scope, by_task: dict[str, Query]
) -> dict[str | None, list[Section]]:
    """Each application's sections. `by_task` has each dataset's metrics by application."""
    largest = sorted(scope.sizes.rows, key=lambda row: -row["n"])
    charted = {(row["dataset"], row["task"]) for row in largest[:MOST_CHARTED]}
    most = max(_FEWEST_LISTED, min(_MOST_LISTED, _LISTED_IN_ALL // max(len(largest), 1)))
    found: dict[str | None, list[Section]] = {task: [] for task in scope.tasks}
    for dataset in scope.datasets:
        split = _queries(db, dataset, scope.slice_name, most)
        for task in dataset.sizes:
            queries = {name: each[task] for name, each in split.items()}
            queries["metrics"] = by_task[dataset.name].where("group_values", [task])
            matrices = [_matrix(r) for r in grouped(queries["confusion"].rows, "system").values()]
            drawn = _charts(dataset, queries) if (dataset.name, task) in charted else None
            found[task].append(Section(dataset, queries, matrices, drawn))
    return found


def _queries(
    db: Database, dataset: Dataset, slice_name: str | None, most: int
) -> dict[str, dict[str | None, Query]]:
    ask = partial(Query.run, db, dataset=dataset.name, slice=slice_name)
    lead = dataset.lead
    drawn = list(dict.fromkeys([lead, *dataset.contenders]))[: charts.MOST_SERIES]
    queries = {
        "confusion": ask("report/confusion", systems=dataset.systems),
        "scores": ask("report/scores", system=lead),
        "coverage": ask("report/coverage", systems=drawn),
        "calibration": ask("report/calibration", system=lead),
        "unmatched": ask("report/unmatched", system=dataset.matcher or lead),
        "checks": ask("report/checks", systems=dataset.systems),
        "pairs": ask("report/listed_pairs", system=lead, matcher=dataset.matcher, most=most),
    }
    return {name: query.by_task(dataset.sizes) for name, query in queries.items()}


def _charts(dataset: Dataset, queries: dict[str, Query]) -> dict[str, Markup]:
    drawn, where = {}, f" in {dataset.name}"
    of_lead = dataset.flags(dataset.lead)
    if (rows := queries["scores"].rows) and dataset.has_scores(dataset.lead):
        drawn["scores"] = charts.scores("Scores" + where, rows, of_lead)
    if rows := queries["coverage"].rows:
        flags = {r["system"]: dataset.flags(r["system"], r["n_in_training"]) for r in rows}
        drawn["coverage"] = charts.coverage("Accuracy against coverage" + where, rows, flags)
    if rows := queries["calibration"].rows:
        title = "Accuracy against confidence" + where
        drawn["calibration"] = charts.calibration(title, rows, of_lead)
    return drawn


def _matrix(rows: Collection[Row]) -> Matrix:
    golds = {row["gold"] for row in rows}
    return Matrix(
        system=next(iter(rows))["system"],
        golds=[gold for gold in (*_LABELS, None) if gold in golds],
        labels=_label_set(row["label"] for row in rows),
        cells={(row["gold"], row["label"]): row for row in rows},
        n=sum(row["n"] for row in rows),
        n_in_training=sum(row["n_in_training"] for row in rows),
    )


def _label_set(labels: Iterable[str | None]) -> list[str | None]:
    """The labels that a system gave, and those that it could have given."""
    given = set(labels)
    three_way = {"neutral", "contradiction"}
    given |= {"entailment"} | (three_way if given & three_way else {"not_entailment"})
    return [label for label in (*_LABELS, None) if label in given]
