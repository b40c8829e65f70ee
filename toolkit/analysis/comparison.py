"""Two systems, or two groups of runs, on the same pairs. The counts come from `sql/metrics/`."""

import logging
from collections.abc import Sequence

import pyarrow as pa

from toolkit.analysis import gates, groups, stored_standing, variances
from toolkit.analysis.counting import Counting
from toolkit.analysis.groups import Named
from toolkit.analysis.significance import holm, macro_f1_tests, paired_tests
from toolkit.analysis.variances import Decisions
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
    gates_groups: bool = True,
) -> Result:
    """The overall row, then one for each group of pairs. A difference is `b` minus `a`."""
    dataset, named = _chosen(db, a, b, dataset)
    groups.require_shared_grouping(named, counting.by)
    systems = groups.systems(named)
    gated = stored_standing.for_gate(db, systems, [dataset]) if fail_if_worse else []
    table = (
        _of_runs(db, named, dataset, counting, seed)
        if len(systems) == 2
        else _of_groups(db, named, dataset, counting)
    )
    if not len(table):
        gates.require_no_loss(Result(table), gated)
        where = f" in the slice {counting.slice_name}" if counting.slice_name else ""
        raise ToolkitError(
            f"{a} and {b} share no labelled pair of {dataset}{where}. "
            "Choose another --dataset or --slice."
        )
    if table["n_mixed_labels"][0].as_py():
        log.warning("Only one of them gives three labels, so both are counted on two classes.")
    for side, members in zip("ab", named.values(), strict=True):
        table = table.append_column(f"runs_{side}", pa.repeat(len(members), len(table)))
    if fail_if_worse:
        gates.require_no_loss(Result(table), gated, in_groups=gates_groups)
    return Result(table)


def _of_runs(db: Database, named: Named, dataset: str, counting: Counting, seed: int) -> pa.Table:
    a, b = groups.systems(named)
    table = counting.grouped(db, "metrics/comparison", a=a, b=b, dataset=dataset)
    rows, table = table.to_pylist(), table.drop_columns("outcomes")
    if not rows:
        return table
    tests = pa.Table.from_pylist(paired_tests(rows, seed))
    for name in tests.column_names:
        table = table.add_column(table.column_names.index("fixed"), name, tests[name])
    tests = pa.Table.from_pylist(macro_f1_tests(rows, seed))
    for name in tests.column_names:
        table = table.append_column(name, tests[name])
    found: list[Row] = [{}] * len(rows)
    if all(run.traits.has_scores for run in catalog.scored_runs(db, [a, b], [dataset])):
        sides = counting.grouped(db, "metrics/side_by_side", a=[a], b=[b], dataset=dataset)
        found = [variances.auc(each) for each in Decisions.of(sides)]
    return _joined(table, _columns(found, "auc_"))


def _of_groups(db: Database, named: Named, dataset: str, counting: Counting) -> pa.Table:
    """The same columns as for two runs, with the means of each side's runs."""
    a, b = map(list, named.values())
    sides = counting.grouped(db, "metrics/side_by_side", a=a, b=b, dataset=dataset)
    table = sides.drop_columns(["runs_a", "has_scores", "decisions"])
    if not len(table):
        return table
    decisions = list(Decisions.of(sides))
    accuracy = _columns([*map(variances.accuracy, decisions)])
    about: Row = {}
    for side, members in zip("ab", (a, b), strict=True):
        standings = stored_standing.of_runs(db, members, [dataset])
        signatures = [str(run.signature) for run in catalog.scored_runs(db, members, [dataset])]
        about[f"coverage_{side}"] = min(each.coverage for each in standings)
        about[f"outdated_{side}"] = any(each.outdated for each in standings)
        about[f"signature_{side}"] = groups.signature(signatures) if members[1:] else signatures[0]
    names = dict(zip(("system_a", "system_b"), named, strict=True))
    place = table.column_names.index("n") + 1
    return _joined(
        pa.Table.from_pylist([names] * len(table)),
        table.select(range(place)),
        accuracy.rename_columns({"a": "accuracy_a", "b": "accuracy_b"}),
        pa.Table.from_pylist([variances.changes(each) | about for each in decisions]),
        table.select(range(place, table.num_columns)),
        _columns([*map(variances.macro_f1, decisions)], "macro_f1_"),
        _columns([*map(variances.auc, decisions)], "auc_"),
    )


def _columns(tests: Sequence[Row], prefix: str = "") -> pa.Table:
    """The overall row's test stands alone, and the others are adjusted together."""
    plain = [each.get("p_value") for each in tests]
    adjusted = iter(holm([p for p in plain[1:] if p is not None]))
    p_adjusted = [plain[0], *(None if p is None else next(adjusted) for p in plain[1:])]
    rows = [each | {"p_adjusted": p} for each, p in zip(tests, p_adjusted, strict=True)]
    return pa.table({prefix + n: pa.array([x.get(n) for x in rows], "float64") for n in _TESTED})


def _joined(*tables: pa.Table) -> pa.Table:
    names = [name for each in tables for name in each.column_names]
    return pa.table([column for each in tables for column in each.columns], names=names)


def changed_pairs(db: Database, a: str, b: str, dataset: str | None, counting: Counting) -> Result:
    """The pairs that `b` fixes, then those that it breaks."""
    dataset, named = _chosen(db, a, b, dataset)
    if len(systems := groups.systems(named)) > 2:
        raise UsageError(f"--pairs needs two single runs. Choose from: {', '.join(systems)}.")
    a, b = systems
    return db.select("metrics/changed_pairs", a=a, b=b, dataset=dataset, **counting.scope(db))


def shared_datasets(db: Database, a: str, b: str, among: Sequence[str] = ()) -> list[str]:
    """The datasets on which both systems, or groups, are scored; at least one."""
    if a == b:
        raise UsageError(f"Both systems are {a}. Name two different ones.")
    one, other = (
        dict.fromkeys(run.dataset for run in catalog.scored_runs(db, members, among))
        for members in groups.resolve(db, [a, b]).values()
    )
    if not (shared := [name for name in one if name in other]):
        raise ToolkitError(f"{a} and {b} share no dataset. Run `toolkit score` on the same one.")
    return shared


def _chosen(db: Database, a: str, b: str, dataset: str | None) -> tuple[str, Named]:
    """The dataset, and each side's runs on it. A run is not compared with itself."""
    if dataset is None or a == b:
        dataset, *others = shared = shared_datasets(db, a, b)
        if others:
            raise UsageError(f"Both are scored on {' and '.join(shared)}. Choose with --dataset.")
    named = dict(groups.resolve(db, [a, b], [dataset]))
    catalog.scored_runs(db, groups.systems(named), [dataset])
    small, large = sorted(named, key=lambda name: len(named[name]))
    if not (rest := [each for each in named[large] if each not in named[small]]):
        raise UsageError(f"{a} and {b} are the same runs. Name two different systems.")
    if rest != named[large]:
        log.warning("%s is part of %s, so it is held against the rest of that.", small, large)
    return dataset, named | {large: rest}
