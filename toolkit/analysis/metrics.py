"""Evaluation. The measures themselves are in `sql/macros/summary.sql`."""

import logging
from collections.abc import Sequence

from toolkit.analysis.counting import Counting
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
) -> Result:
    """One row for each system and dataset, or for each group or class within them."""
    if ties not in TIES:
        raise UsageError(f"Ties cannot be {ties!r}. Give {' or '.join(TIES)}.")
    counting = counting or Counting()
    runs = catalog.scored_runs(db, systems, datasets)
    table = counting.grouped(
        db,
        "metrics/per_class" if per_class else "metrics/summary",
        systems=list(dict.fromkeys(run.system for run in runs)) or None,
        datasets=[dataset.name for dataset in catalog.datasets(db, datasets)] or None,
        **({} if per_class else {"ties": ties}),
    )
    for name in sorted({run.dataset for run in runs} - set(table["dataset"].to_pylist())):
        where = f" in the slice {counting.slice_name}" if counting.slice_name else ""
        log.warning("%s has no labelled pair%s, so it has no metrics.", name, where)
    return Result(table)
