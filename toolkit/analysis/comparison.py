"""Two systems on the same pairs. The counts come from `sql/metrics/comparison.sql`."""

import logging

import pyarrow as pa

from toolkit.analysis import metrics, slices
from toolkit.analysis.significance import paired_tests
from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError
from toolkit.result import Result

log = logging.getLogger(__name__)


def compare(
    db: Database,
    a: str,
    b: str,
    dataset: str | None = None,
    *,
    by: str | None = "slice",
    slice_name: str | None = None,
    seed: int = 0,
) -> Result:
    """The overall row, then one for each value of `by`. The difference is `b` minus `a`."""
    chosen = _chosen(db, a, b, dataset, slice_name)
    parameter, value, kind = metrics.grouping(db, by)
    rows = db.select("metrics/comparison", **chosen, **{parameter: value})
    if not rows:
        where = f" in the slice {slice_name}" if slice_name else ""
        raise ToolkitError(
            f"{a} and {b} share no labelled pair of {chosen['dataset']}{where}. "
            "Choose another --dataset or --slice."
        )
    if rows[0]["n_mixed_labels"]:
        log.warning(
            "One system is judged on three labels and the other on two, which favours the latter."
        )
    tests, table = pa.Table.from_pylist(paired_tests(rows, seed)), rows.to_arrow()
    for name in tests.column_names:
        table = table.add_column(table.column_names.index("fixed"), name, tests[name])
    if by is None:
        return Result(table.drop_columns("grouping_value"))
    return Result(metrics.with_group_column(table, by, kind))


def changed_pairs(
    db: Database, a: str, b: str, dataset: str | None = None, *, slice_name: str | None = None
) -> Result:
    """The pairs that `b` fixes, then those that it breaks."""
    return db.select("metrics/changed_pairs", **_chosen(db, a, b, dataset, slice_name))


def shared_datasets(db: Database, a: str, b: str) -> list[str]:
    """The datasets on which both systems are scored; at least one."""
    if a == b:
        raise UsageError(f"Both systems are {a}. Name two different ones.")
    names = [run.dataset for run in catalog.scored_runs(db, [a, b])]
    shared = [name for name in dict.fromkeys(names) if names.count(name) == 2]
    if not shared:
        raise ToolkitError(f"{a} and {b} share no dataset. Run `toolkit score` on the same one.")
    return shared


def _chosen(
    db: Database, a: str, b: str, dataset: str | None, slice_name: str | None
) -> dict[str, str | None]:
    catalog.scored_runs(db, [a, b], [] if dataset is None else [dataset])
    shared = shared_datasets(db, a, b)
    if dataset is None and len(shared) > 1:
        raise UsageError(f"Both are scored on {' and '.join(shared)}. Choose with --dataset.")
    return {
        "a": a,
        "b": b,
        "dataset": dataset or shared[0],
        "slice": None if slice_name is None else slices.resolve(db, slice_name),
    }
