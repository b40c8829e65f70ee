"""Two systems on the same pairs. The counts come from `sql/metrics/comparison.sql`."""

import logging

import pyarrow as pa

from toolkit.analysis import gates, stored_standing, variances
from toolkit.analysis.counting import Counting
from toolkit.analysis.significance import holm, macro_f1_tests, paired_tests
from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError
from toolkit.result import Result, Row

log = logging.getLogger(__name__)

_TESTED = ("a", "b", "difference", "difference_low", "difference_high", "p_value", "p_adjusted")


def compare(
    db: Database,
    a: str,
    b: str,
    dataset: str | None,
    counting: Counting,
    seed: int = 0,
    *,
    fail_if_worse: bool = False,
) -> Result:
    """The overall row, then one for each group. A difference is `b` minus `a`."""
    chosen = _chosen(db, a, b, dataset)
    table = counting.grouped(db, "metrics/comparison", **chosen)
    gated = stored_standing.for_gate(db, [a, b], [chosen["dataset"]]) if fail_if_worse else []
    if not (rows := table.to_pylist()):
        gates.require_no_loss(Result(table.drop_columns("outcomes")), gated)
        where = f" in the slice {counting.slice_name}" if counting.slice_name else ""
        raise ToolkitError(
            f"{a} and {b} share no labelled pair of {chosen['dataset']}{where}. "
            "Choose another --dataset or --slice."
        )
    if rows[0]["n_mixed_labels"]:
        log.warning("Only one of them gives three labels, so both are counted on two classes.")
    tests = pa.Table.from_pylist(paired_tests(rows, seed))
    for name in tests.column_names:
        table = table.add_column(table.column_names.index("fixed"), name, tests[name])
    tests = pa.Table.from_pylist(macro_f1_tests(rows, seed))
    for name in tests.column_names:
        table = table.append_column(name, tests[name])
    table = table.drop_columns("outcomes")
    found: list[Row] = [{}] * len(rows)
    if all(run.traits.has_scores for run in catalog.scored_runs(db, [a, b], [chosen["dataset"]])):
        sides = counting.grouped(db, "metrics/side_by_side", **chosen | {"a": [a], "b": [b]})
        found = [variances.auc(each) for each in variances.Decisions.of(sides)]
    result = Result(_with_tests(table, "auc", found))
    if fail_if_worse:
        gates.require_no_loss(result, gated)
    return result


def _with_tests(table: pa.Table, measure: str, tests: list[Row]) -> pa.Table:
    """With a measure's columns. The overall row's test stands alone, and the rest together."""
    tested = [each for each in tests[1:] if each.get("p_value") is not None]
    adjusted = dict(zip(map(id, tested), holm([each["p_value"] for each in tested]), strict=True))
    rows = [each | {"p_adjusted": adjusted.get(id(each), each.get("p_value"))} for each in tests]
    for name in _TESTED:
        column = pa.array([row.get(name) for row in rows], pa.float64())
        table = table.append_column(f"{measure}_{name}", column)
    return table


def changed_pairs(db: Database, a: str, b: str, dataset: str | None, counting: Counting) -> Result:
    """The pairs that `b` fixes, then those that it breaks."""
    return db.select("metrics/changed_pairs", **_chosen(db, a, b, dataset), **counting.scope(db))


def shared_datasets(db: Database, a: str, b: str) -> list[str]:
    """The datasets on which both systems are scored; at least one."""
    if a == b:
        raise UsageError(f"Both systems are {a}. Name two different ones.")
    names = [run.dataset for run in catalog.scored_runs(db, [a, b])]
    shared = [name for name in dict.fromkeys(names) if names.count(name) == 2]
    if not shared:
        raise ToolkitError(f"{a} and {b} share no dataset. Run `toolkit score` on the same one.")
    return shared


def _chosen(db: Database, a: str, b: str, dataset: str | None) -> dict[str, str]:
    catalog.scored_runs(db, [a, b], [] if dataset is None else [dataset])
    shared = shared_datasets(db, a, b)
    if dataset is None and len(shared) > 1:
        raise UsageError(f"Both are scored on {' and '.join(shared)}. Choose with --dataset.")
    return {"a": a, "b": b, "dataset": dataset or shared[0]}
