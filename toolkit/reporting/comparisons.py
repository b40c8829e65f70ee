"""The lead system against each other one that is no constant baseline."""

from dataclasses import dataclass

from markupsafe import Markup

from toolkit.analysis.significance import paired_tests
from toolkit.db.gateway import Database
from toolkit.reporting import charts
from toolkit.reporting.scope import Dataset, Query, Scope, slug
from toolkit.result import Row

MOST_LISTED = 50
_MOST_DRAWN = 12


@dataclass(frozen=True)
class Comparison:
    """A dataset's lead system against `other`. A difference is the lead's gain."""

    dataset: Dataset
    other: str
    by_slice: Query
    by_task: Query
    changed: Query
    chart: Markup | None

    @property
    def overall(self) -> Row:
        return self.by_slice.rows[0]

    @property
    def page(self) -> str:
        return f"compare-{slug(self.dataset.lead, self.other)}.html"


def comparisons(db: Database, scope: Scope) -> list[Comparison]:
    """One for each dataset and each system that shares a labelled pair there with the lead."""
    return [
        _comparison(db, dataset, row["system"], scope.slice_name)
        for dataset in scope.datasets
        for row in db.select(
            "report/rivals",
            system=dataset.lead,
            systems=dataset.contenders or [dataset.lead],
            dataset=dataset.name,
            slice=scope.slice_name,
        )
    ]


def _comparison(db: Database, dataset: Dataset, other: str, slice_name: str | None) -> Comparison:
    lead = dataset.lead
    chosen: dict[str, object] = {"a": other, "b": lead, "dataset": dataset.name}
    chosen["slice"] = slice_name

    def tested(by: str) -> Query:
        query = Query.run(db, "metrics/comparison", **chosen, group_by=by)
        for row, test in zip(query.rows, paired_tests(query.rows), strict=True):
            row.update(test)
            row["flags_a"] = dataset.flags(other, row["n_in_training_a"])
            row["flags_b"] = dataset.flags(lead, row["n_in_training_b"])
            row["flags"] = "".join(sorted(set(row["flags_a"] + row["flags_b"])))
        return query

    by_slice = tested("slice")
    overall, *groups = by_slice.rows
    changed, fixed = db.select("metrics/changed_pairs", **chosen), overall["fixed"]
    listed = [*changed[: min(fixed, MOST_LISTED)], *changed[fixed : fixed + MOST_LISTED]]
    clearest = sorted(groups, key=lambda row: row["p_value"])[:_MOST_DRAWN]
    estimates = [
        charts.Estimate(
            "all pairs" if row["is_overall"] else row["grouping_value"],
            row["flags"],
            row["difference"],
            row["difference_low"],
            row["difference_high"],
            is_stressed=row["p_adjusted"] < 0.05,
        )
        for row in (overall, *sorted(clearest, key=lambda row: -row["difference"]))
    ]
    title = f"Differences in accuracy by slice in {dataset.name}"
    chart = charts.intervals(title, estimates, "Gain in accuracy", signed=True) if groups else None
    pairs = Query("metrics/changed_pairs", chosen, listed)
    return Comparison(dataset, other, by_slice, tested("task"), pairs, chart)
