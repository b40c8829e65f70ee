"""Evaluation. The measures themselves are in `sql/metrics/summary.sql`."""

import logging
from collections.abc import Sequence

from toolkit.db import catalog, views
from toolkit.db.gateway import Database
from toolkit.errors import UsageError, unknown
from toolkit.result import Result

log = logging.getLogger(__name__)

TIES = ("expected", "file")
_GROUPINGS = ("task", "gold", "label", "basis")


def evaluate(
    db: Database,
    systems: Sequence[str] = (),
    datasets: Sequence[str] = (),
    *,
    by: str | None = None,
    slice_name: str | None = None,
    ties: str = "expected",
) -> Result:
    """One row for each system and dataset, or for each value of `by` within them."""
    if ties not in TIES:
        raise UsageError(f"Ties cannot be {ties!r}. Give {' or '.join(TIES)}.")
    if slice_name is not None and slice_name not in views.slice_names():
        raise unknown("slice", slice_name, views.slice_names())
    if by is not None and by not in _GROUPINGS:
        fields = [row["field"] for row in db.select("metrics/meta_fields")]
        if by not in fields:
            raise unknown("column", by, [*_GROUPINGS, *fields])
    runs = catalog.scored_runs(db, systems, datasets)
    table = db.select(
        "metrics/summary",
        systems=list(dict.fromkeys(run.system for run in runs)) or None,
        datasets=[dataset.name for dataset in catalog.datasets(db, datasets)] or None,
        group_by=by,
        slice=slice_name,
        ties=ties,
    ).to_arrow()
    for name in sorted({run.dataset for run in runs} - set(table["dataset"].to_pylist())):
        where = f" in the slice {slice_name}" if slice_name else ""
        log.warning("%s has no labelled pair%s, so it has no metrics.", name, where)
    if by is None:
        return Result(table.drop_columns("grouping_value"))
    name = f"meta.{by}" if by in table.column_names else by
    return Result(table.rename_columns({"grouping_value": name}))
