"""Evaluation. The measures themselves are in `sql/macros/summary.sql`."""

import logging
from collections.abc import Sequence

from toolkit.analysis import gates, groups, stored_standing
from toolkit.analysis.counting import Counting
from toolkit.analysis.standing import USUAL, Standing
from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import UsageError
from toolkit.result import Result

log = logging.getLogger(__name__)

TIES = ("expected", "file")


def evaluate(
    db: Database,
    systems: Sequence[str] = (),
    datasets: Sequence[str] = (),
    counting: Counting | None = None,
    *,
    ties: str = "expected",
    per_class: bool = False,
    requirements: Sequence[gates.Requirement] = (),
) -> Result:
    """One row for each system and dataset, or for each group or class within them.

    A system that is a group of runs has the mean of their rows.
    """
    if ties not in TIES:
        raise UsageError(f"Ties cannot be {ties!r}. Give {' or '.join(TIES)}.")
    counting = counting or Counting()
    named = groups.resolve(db, systems, datasets)
    groups.require_shared_grouping(named, counting.by)
    systems = groups.systems(named)
    runs = catalog.scored_runs(db, systems, datasets)
    datasets = catalog.chosen_names(db, datasets)
    table = counting.grouped(
        db,
        "metrics/per_class" if per_class else "metrics/summary",
        systems=list(dict.fromkeys(run.system for run in runs)) or None,
        datasets=datasets or None,
        **({} if per_class else {"ties": ties}),
    )
    rows = Result(groups.means(table, named) if groups.among(named) else table)
    counted = set(zip(table["system"].to_pylist(), table["dataset"].to_pylist(), strict=True))
    missing = [run for run in runs if (run.system, run.dataset) not in counted]
    if missing or requirements:
        labelled = counting.labelled_datasets(db)
        _tell_of_missing(missing, labelled, counting.slice_name)
        gated = stored_standing.for_gate(db, systems, datasets) if requirements else []
        due = [each for each in gated if each.dataset in labelled]
        gates.require(rows, requirements, runs=_as_named(due, named), beneath=due)
    return rows


def _as_named(runs: Sequence[Standing], named: groups.Named) -> list[Standing]:
    """The rows that are due. Their runs are examined apart, so these call for no remark."""
    keys = [
        (name, run.dataset)
        for run in runs
        for name, members in (named or {run.system: [run.system]}).items()
        if run.system in members
    ]
    return [Standing(*key, **USUAL) for key in dict.fromkeys(keys)]


def _tell_of_missing(
    runs: Sequence[catalog.Run], labelled: Sequence[str], slice_name: str | None
) -> None:
    where = f" in the slice {slice_name}" if slice_name else ""
    for name in sorted({run.dataset for run in runs} - set(labelled)):
        log.warning("%s has no labelled pair%s, so it has no metrics.", name, where)
    for run in (run for run in runs if run.dataset in labelled):
        message = "No pair of %s%s is counted for %s, so that run has no metrics."
        log.warning(message, run.dataset, where, run.system)
