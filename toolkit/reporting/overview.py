"""What the first page shows of each dataset."""

from dataclasses import dataclass

from markupsafe import Markup

from toolkit.db.gateway import Database
from toolkit.reporting import charts
from toolkit.reporting.scope import Dataset, Query, Scope
from toolkit.result import Row


@dataclass(frozen=True)
class Overview:
    """A dataset's metrics. `cells` has those of `by_task`, by application and system."""

    dataset: Dataset
    overall: Query
    by_task: Query
    cells: dict[tuple[str | None, str], Row]
    weak: Query
    chart: Markup | None


def overview(db: Database, scope: Scope, dataset: Dataset) -> Overview:
    """Measure every system on a dataset."""
    overall, by_task = scope.summary(db, dataset), scope.summary(db, dataset, "task")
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
    chart = charts.intervals(title, estimates, "Accuracy, with 95% interval") if estimates else None
    cells = {(row["grouping_value"], row["system"]): row for row in by_task.rows}
    return Overview(dataset, overall, by_task, cells, weak, chart)
