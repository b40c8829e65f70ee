"""What the first page shows of each dataset."""

from dataclasses import dataclass

from markupsafe import Markup
from scipy.stats import hypergeom

from toolkit.analysis.significance import LEVEL, holm
from toolkit.db.gateway import Database
from toolkit.reporting import charts
from toolkit.reporting.queries import Query
from toolkit.reporting.scope import Dataset, Scope
from toolkit.result import Row

_MOST_WEAK = 5


@dataclass(frozen=True)
class Overview:
    """A dataset's metrics. `cells` has those of `by_task`, by application and system.

    `overall` counts all systems alike, and `three_way` has those that it counted on two classes.
    `charts` has those two, the one on the lead's own classes first. `weak` are those of `slices`
    that are weaker than chance explains. The rows per class and by field are of the three-way
    systems, if there are any but baselines.
    """

    dataset: Dataset
    overall: Query
    by_task: Query
    cells: dict[tuple[str | None, str], Row]
    slices: Query
    weak: list[Row]
    charts: list[tuple[Markup, Query]]
    three_way: Query | None
    per_class: Query
    by_field: dict[str, Query]
    overrulings: Query
    examined: list[Row]


def overview(db: Database, scope: Scope, dataset: Dataset) -> Overview:
    """Measure every system on a dataset."""
    overall = scope.summary(db, dataset, classes=dataset.classes)
    by_task = scope.summary(db, dataset, "task")
    where = {"dataset": dataset.name, "slice": scope.slice_name}
    slices = Query.run(db, "report/weak_slices", system=dataset.lead, **where)
    cells = {(row["group_values"][0], row["system"]): row for row in by_task.rows}
    finest = dataset.most_classes
    fields = [f"meta:{name}" for name in dataset.fields]
    fields += ["votes"] * any(row["errors_agreed"] is not None for row in overall.rows)
    three_way = scope.summary(db, dataset, classes=3) if finest > dataset.classes else None
    charted = (three_way, overall) if dataset.lead in dataset.three_way else (overall, three_way)
    return Overview(
        *(dataset, overall, by_task, cells, slices, _weak(slices.rows)),
        charts=[(_chart(dataset, each.rows), each) for each in charted if each and each.rows],
        three_way=three_way,
        per_class=scope.summary(db, dataset, step="metrics/per_class", classes=finest),
        by_field={
            each.removeprefix("meta:"): scope.summary(db, dataset, each, classes=finest)
            for each in fields
        },
        overrulings=Query.run(db, "report/overrulings", systems=dataset.systems, **where),
        examined=list(db.select("report/examined", systems=dataset.systems, **where)),
    )


def _weak(slices: list[Row]) -> list[Row]:
    """By Fisher's exact test against the other pairs, with Holm's adjustment."""
    chances = [
        hypergeom.sf(row["errors"] - 1, row["n_overall"], row["errors_overall"], row["n"])
        for row in slices
    ]
    return [row for row, p in zip(slices, holm(chances), strict=True) if p < LEVEL][:_MOST_WEAK]


def _chart(dataset: Dataset, rows: list[Row]) -> Markup:
    estimates = [
        charts.Estimate(
            row["system"],
            dataset.flags(row["system"], row["n_in_training"]),
            row["accuracy"],
            row["accuracy_low"],
            row["accuracy_high"],
            is_stressed=row["system"] == dataset.lead,
            published=paper.accuracy if (paper := dataset.paper(row["system"])) else None,
        )
        for row in rows
    ]
    measure = f"Accuracy on {rows[0]['classes']} classes"
    title = f"{measure} of each system on {dataset.name}"
    return charts.intervals(title, estimates, f"{measure}, with 95% interval")
