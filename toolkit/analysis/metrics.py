"""Evaluation. The measures themselves are in `sql/metrics/summary.sql`."""

import logging
from collections.abc import Sequence

import pyarrow as pa

from toolkit.analysis import slices
from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import UsageError, unknown
from toolkit.result import Result

log = logging.getLogger(__name__)

TIES = ("expected", "file")
_GROUPINGS = ("task", "gold", "label", "basis", "slice")
_ARROW_TYPES = {"BOOLEAN": "bool", "INTEGER": "int64", "DOUBLE": "float64"}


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
    slice_name = None if slice_name is None else slices.resolve(db, slice_name)
    parameter, value, kind = grouping(db, by)
    runs = catalog.scored_runs(db, systems, datasets)
    table = db.select(
        "metrics/summary",
        systems=list(dict.fromkeys(run.system for run in runs)) or None,
        datasets=[dataset.name for dataset in catalog.datasets(db, datasets)] or None,
        slice=slice_name,
        ties=ties,
        **{parameter: value},
    ).to_arrow()
    for name in sorted({run.dataset for run in runs} - set(table["dataset"].to_pylist())):
        where = f" in the slice {slice_name}" if slice_name else ""
        log.warning("%s has no labelled pair%s, so it has no metrics.", name, where)
    if by is None:
        return Result(table.drop_columns("grouping_value"))
    return Result(with_group_column(table, by, kind))


def feature_types(db: Database) -> dict[str, str]:
    """The name and SQL type of each feature in `pair_features`."""
    described = db.execute("describe pair_features")
    return {name: kind for name, kind, *_ in described if name not in ("dataset", "pair_id")}


def with_group_column(table: pa.Table, by: str, kind: str) -> pa.Table:
    """Give `grouping_value` the name and the type of the column that it came from."""
    name = f"meta.{by}" if by in table.column_names else by
    place = table.column_names.index("grouping_value")
    return table.set_column(place, name, table[place].cast(_ARROW_TYPES.get(kind, "string")))


def grouping(db: Database, by: str | None) -> tuple[str, str | None, str]:
    """The parameter of summary.sql that groups by this column, its value, and the column's type."""
    if by is None or by in _GROUPINGS:
        return "group_by", by, "VARCHAR"
    kinds = feature_types(db)
    if (feature := by.replace("-", "_")) in kinds:
        return "feature", feature, kinds[feature]
    fields = [row["field"] for row in db.select("metrics/meta_fields")]
    for field in (by, by.removeprefix("meta.")):
        if field in fields:
            return "meta_field", field, "VARCHAR"
    raise unknown("column", by, [*_GROUPINGS, *fields, *kinds])
