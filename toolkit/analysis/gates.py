"""Requirements on figures, by which a command fails a build."""

import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

import pyarrow as pa

from toolkit.analysis.standing import Standing
from toolkit.errors import RequirementNotMet, UsageError, unknown
from toolkit.result import HEADINGS, Result, Row, shown

_RELATIONS = {
    ">=": operator.ge,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_FORM = re.compile(rf"\s*([\w-]+)\s*({'|'.join(_RELATIONS)})\s*(-?(?:\d+\.?\d*|\.\d+))\s*(%?)\s*")
_AS_HEADED = {heading: name for name, heading in HEADINGS.items()}


@dataclass(frozen=True)
class Requirement:
    """A bound on one column, which each row has to keep."""

    text: str
    column: str
    relation: str
    bound: float

    @classmethod
    def of(cls, text: str) -> "Requirement":
        if not (parts := _FORM.fullmatch(text)):
            raise UsageError(
                f"--require {text!r} is no requirement. Write a column, a comparison and a number "
                "in quotes, as in --require 'accuracy>=0.8', and repeat the option for another."
            )
        name, relation, number, per_cent = parts.groups()
        name = name.lower().replace("-", "_")
        bound = float(Decimal(number) / (100 if per_cent else 1))
        return cls(text.strip(), _AS_HEADED.get(name, name), relation, bound)

    def fault(self, row: Row) -> str | None:
        """How a row falls short, if it does. A figure that is missing keeps no bound."""
        if (value := row[self.column]) is None:
            return f"has no {self.column}"
        if _RELATIONS[self.relation](value, self.bound):
            return None
        # Rounded, it might seem to keep the bound.
        is_close = _RELATIONS[self.relation](float(shown(value)), self.bound)
        return f"has {self.column} {value if is_close else shown(value)}"


def require(
    rows: Result,
    requirements: Sequence[Requirement],
    behind: Result | None = None,
    *,
    runs: Sequence[Standing] = (),
    beneath: Sequence[Standing] = (),
    kinds: Sequence[str] = (),
) -> None:
    """Raise `RequirementNotMet` unless there are rows, and each keeps every bound.

    Each of `runs` must have a row, and one for each of the `kinds`. They, and the runs `beneath`
    their figures, must be current, and whole unless `coverage` is bounded. The error carries the
    rows, or those `behind` them.
    """
    if not requirements:
        return
    types = {field.name: field.type for field in rows.to_arrow().schema}
    figures = [
        name for name, t in types.items() if pa.types.is_integer(t) or pa.types.is_floating(t)
    ]
    for each in requirements:
        if each.column not in figures:
            raise UsageError(str(unknown("figure", each.column, figures)))
    faults = _unfit([*runs, *beneath], any(each.column == "coverage" for each in requirements))
    if not rows:
        faults.append("No labelled pair is counted, so no requirement is met.")
    elif runs:
        counted = {(row["system"], row["dataset"]) for row in rows}
        faults += [
            f"No pair is counted for {run.system} on {run.dataset}, so it meets no requirement. "
            "Name the systems to test with --system."
            for run in runs
            if (run.system, run.dataset) not in counted
        ]
        faults += [
            f"No rewrite of the kind {kind} counts for {system} on {dataset}, so it meets no "
            "requirement. Add pairs that this kind applies to, or leave it out of --kind."
            for system, dataset in sorted(counted)
            for kind in kinds
            if all((row["system"], row["kind"]) != (system, kind) for row in rows)
        ]
    faults += [
        f"{_title(row, rows)} {fault}, and {each.text} is required."
        for row in rows
        for each in requirements
        if (fault := each.fault(row))
    ]
    if faults:
        raise RequirementNotMet("\n".join(faults), rows if behind is None else behind)


def require_no_loss(rows: Result, runs: Sequence[Standing], *, in_groups: bool = True) -> None:
    """Raise `RequirementNotMet` where `compare` finds B significantly less accurate than A.

    Both `runs` must be current and whole.
    """
    from toolkit.analysis.significance import LEVEL

    faults = [fault for run in runs if (fault := run.fault())]
    faults += [
        f"{row['system_b']} is worse than {row['system_a']} on {row['dataset']}"
        f"{'' if row['is_overall'] else _group(row, rows, 'is_overall')}: accuracy "
        f"{shown(row['accuracy_b'])} against {shown(row['accuracy_a'])}, "
        f"p = {shown(row['p_adjusted'])}."
        for row in rows
        if (in_groups or row["is_overall"]) and row["difference"] < 0 and row["p_adjusted"] < LEVEL
    ]
    if faults:
        raise RequirementNotMet("\n".join(faults), rows)


def _unfit(runs: Sequence[Standing], may_be_partial: bool) -> list[str]:
    faults = [fault for run in runs if (fault := run.fault(may_be_partial=may_be_partial))]
    if not may_be_partial and any(run.is_partial and not run.outdated for run in runs):
        faults.append("To gate a partial run, bound its coverage, as in --require 'coverage>=0.9'.")
    return faults


def _title(row: Row, rows: Result) -> str:
    return f"{row['system']} on {row['dataset']}{_group(row, rows, 'dataset')}"


def _group(row: Row, rows: Result, after: str) -> str:
    names = rows.columns[rows.columns.index(after) + 1 : rows.columns.index("n")]
    values = ", ".join(f"{name} {shown(row[name]) or 'none'}" for name in names)
    return f" ({values})" if values else ""
