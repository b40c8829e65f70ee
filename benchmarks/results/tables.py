"""Markdown tables of metrics."""

from collections.abc import Iterable, Sequence
from typing import Any

from toolkit import Workspace
from toolkit.result import Row


def evaluate(workspace: Workspace, systems: Sequence[str], dataset: str, **how: Any) -> list[Row]:
    """The rows of `eval`, each with `cws_file`: its CWS with ties in the order of the file."""
    expected = workspace.eval(systems, dataset, **how)
    in_file_order = workspace.eval(systems, dataset, ties="file", **how)
    return [{**a, "cws_file": b["cws"]} for a, b in zip(expected, in_file_order, strict=True)]


def accuracy(row: Row) -> str:
    """An accuracy with its interval."""
    return f"{row['accuracy']:.3f} [{row['accuracy_low']:.3f}, {row['accuracy_high']:.3f}]"


def table(rows: Sequence[Row]) -> str:
    """Dicts as a table, headed by their keys."""
    lines = [_line(rows[0]), _line("---" for _ in rows[0])]
    return "\n".join(lines + [_line(row.values()) for row in rows])


def _line(values: Iterable[object]) -> str:
    return f"| {' | '.join(map(_cell, values))} |"


def _cell(value: object) -> str:
    if value is None:
        return ""
    return f"{value:.3f}" if isinstance(value, float) else str(value).replace("|", r"\|")
