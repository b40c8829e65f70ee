"""The lead system against each other one but the constants, and the user's own among themselves."""

from collections.abc import Iterator
from dataclasses import dataclass

from markupsafe import Markup

from toolkit.analysis.significance import LEVEL, macro_f1_tests, paired_tests
from toolkit.db.gateway import Database
from toolkit.reporting import charts
from toolkit.reporting.queries import Query
from toolkit.reporting.scope import Dataset, Scope, slug
from toolkit.result import Row

MOST_LISTED = 50
_MOST_DRAWN = 12
_MOST_OWN = 5  # comparisons grow with the square of this


@dataclass(frozen=True)
class Comparison:
    """Two systems on a dataset. A difference is the gain of `ahead`, whatever order `names` has."""

    dataset: Dataset
    names: tuple[str, str]
    ahead: str
    behind: str
    by_slice: Query
    by_task: Query
    changed: Query
    chart: Markup | None
    by_gold: Query
    by_tags: dict[str, Query]

    @property
    def other(self) -> str:
        """The rival of the system that is named first."""
        return self.names[1]

    @property
    def overall(self) -> Row:
        return self.by_slice.rows[0]

    def filters(self, **narrowed: str) -> dict[str, str]:
        """Those of the explorer that give the compared pairs, or some of them."""
        both = {"dataset": self.dataset.name, "system": self.ahead, "against": self.behind}
        return both | narrowed

    @property
    def page(self) -> str:
        return f"compare-{slug(*self.names)}.html"


def comparisons(db: Database, scope: Scope) -> list[Comparison]:
    """For each dataset, those whose two systems share a labelled pair there."""
    return [
        _comparison(db, dataset, (system, row["system"]), scope.slice_name)
        for dataset in scope.datasets
        for system, others in _line_ups(dataset)
        for row in db.select(
            "report/rivals",
            system=system,
            systems=others,
            dataset=dataset.name,
            slice=scope.slice_name,
        )
    ]


def _line_ups(dataset: Dataset) -> Iterator[tuple[str, list[str]]]:
    if dataset.contenders:
        yield dataset.lead, dataset.contenders
    own = [each for each in dataset.own[:_MOST_OWN] if each != dataset.lead]
    for place, system in enumerate(own[:-1], 1):
        yield system, own[place:]


def _comparison(
    db: Database, dataset: Dataset, names: tuple[str, str], slice_name: str | None
) -> Comparison:
    ahead, behind = names
    where: dict[str, object] = {"dataset": dataset.name, "slice": slice_name}
    if db.select("metrics/comparison", a=behind, b=ahead, **where)[0]["difference"] < 0:
        ahead, behind = behind, ahead
    chosen = {"a": behind, "b": ahead, **where}

    def tested(by: str, split: str | None = None) -> Query:
        query = Query.run(db, "metrics/comparison", **chosen, group_by=[by], split=split)
        for row, test in zip(query.rows, paired_tests(query.rows), strict=True):
            row.update(test)
            row["flags_a"] = dataset.flags(behind, row["n_in_training_a"])
            row["flags_b"] = dataset.flags(ahead, row["n_in_training_b"])
            row["flags"] = "".join(sorted(set(row["flags_a"] + row["flags_b"])))
        return query

    by_slice = tested("slice")
    overall, *groups = by_slice.rows
    overall.update(macro_f1_tests([overall])[0])
    changed, fixed = db.select("metrics/changed_pairs", **chosen), overall["fixed"]
    listed = [*changed[: min(fixed, MOST_LISTED)], *changed[fixed : fixed + MOST_LISTED]]
    clearest = sorted(groups, key=lambda row: row["p_value"])[:_MOST_DRAWN]
    estimates = [
        charts.Estimate(
            "all pairs" if row["is_overall"] else row["group_values"][0],
            row["flags"],
            row["difference"],
            row["difference_low"],
            row["difference_high"],
            is_stressed=row["p_adjusted"] < LEVEL,
        )
        for row in (overall, *sorted(clearest, key=lambda row: -row["difference"]))
    ]
    title = f"Differences in accuracy by slice in {dataset.name}"
    chart = charts.intervals(title, estimates, "Gain in accuracy", signed=True) if groups else None
    pairs = Query("metrics/changed_pairs", chosen, listed)
    by_tags = {name: tested(f"meta:{name}", split) for name, split in dataset.fields.items()}
    return Comparison(
        dataset,
        names,
        ahead,
        behind,
        by_slice,
        tested("task"),
        pairs,
        chart,
        tested("gold"),
        by_tags,
    )
