"""What the first page shows of each dataset."""

from dataclasses import dataclass

from markupsafe import Markup

from toolkit.db.gateway import Database
from toolkit.reporting import charts
from toolkit.reporting.queries import Query
from toolkit.reporting.scope import Dataset, Scope
from toolkit.result import Row


@dataclass(frozen=True)
class Overview:
    """A dataset's metrics. `cells` has those of `by_task`, by application and system.

    `overall` counts all systems alike, and `three_way` has those that it counted on two classes.
    The rows per class and by field are of the three-way systems, if there are any.
    """

    dataset: Dataset
    overall: Query
    by_task: Query
    cells: dict[tuple[str | None, str], Row]
    weak: Query
    chart: Markup | None
    three_way: Query | None
    per_class: Query
    by_field: dict[str, Query]
    overrulings: Query


def overview(db: Database, scope: Scope, dataset: Dataset) -> Overview:
    """Measure every system on a dataset."""
    overall = scope.summary(db, dataset, classes=dataset.classes)
    by_task = scope.summary(db, dataset, "task")
    weak = Query.run(
        db, "report/weak_slices", system=dataset.lead, dataset=dataset.name, slice=scope.slice_name
    )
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
        for row in overall.rows
    ]
    title = f"Accuracy of each system on {dataset.name}"
    axis = f"Accuracy on {dataset.classes} classes, with 95% interval"
    chart = charts.intervals(title, estimates, axis) if estimates else None
    cells = {(row["group_values"][0], row["system"]): row for row in by_task.rows}
    finest = 3 if dataset.three_way else 2
    fields = [f"meta:{name}" for name in dataset.fields]
    fields += ["votes"] * any(row["errors_agreed"] is not None for row in overall.rows)
    return Overview(
        *(dataset, overall, by_task, cells, weak, chart),
        three_way=scope.summary(db, dataset, classes=3) if finest > dataset.classes else None,
        per_class=scope.summary(db, dataset, step="metrics/per_class", classes=finest),
        by_field={
            each.removeprefix("meta:"): scope.summary(db, dataset, each, classes=finest)
            for each in fields
        },
        overrulings=Query.run(
            db,
            "report/overrulings",
            systems=dataset.systems,
            dataset=dataset.name,
            slice=scope.slice_name,
        ),
    )
