"""Markdown tables of metrics."""

from collections.abc import Iterable, Sequence
from textwrap import fill
from typing import Any

from scipy.stats import binomtest

from toolkit import Workspace
from toolkit.analysis import published
from toolkit.readers import sources
from toolkit.result import Row


def evaluate(workspace: Workspace, systems: Sequence[str], dataset: str, **how: Any) -> list[Row]:
    """The rows of `eval`, each with `cws_file`: its CWS with ties in the order of the file."""
    expected = workspace.eval(systems, dataset, **how)
    in_file_order = workspace.eval(systems, dataset, ties="file", **how)
    return [{**a, "cws_file": b["cws"]} for a, b in zip(expected, in_file_order, strict=True)]


def accuracy(row: Row) -> str:
    """An accuracy with its interval."""
    return f"{row['accuracy']:.3f} [{row['accuracy_low']:.3f}, {row['accuracy_high']:.3f}]"


def share(rights: Sequence[bool]) -> str:
    """The share of outcomes that are right, with its Wilson interval."""
    if not rights:
        return ""
    low, high = binomtest(sum(rights), len(rights)).proportion_ci(method="wilson")
    return f"{sum(rights) / len(rights):.3f} [{low:.3f}, {high:.3f}]"


def counted(row: Row) -> Row:
    """The columns for an accuracy and the number of pairs behind it."""
    return {"pairs": row["n"], "accuracy": accuracy(row)}


def sample(dataset: str, step: int) -> list[Row]:
    """One in `step` pairs of a built-in dataset, as `build_db` takes them."""
    (pairs,) = sources.read([dataset])
    return [
        {"text": pair["text"], "hypothesis": pair["hypothesis"], "label": pair["gold"]}
        for pair in pairs.rows.to_pylist()[::step]
    ]


def beside_paper(row: Row) -> Row:
    """The columns that set a row of `evaluate` beside the published one."""
    paper = published.find(row["system"], row["dataset"], row.get("task"))
    return {
        **counted(row),
        "paper's accuracy": paper and paper.accuracy,
        "CWS": row["cws"],
        "CWS, file order": row["cws_file"],
        "paper's CWS": paper and paper.cws,
    }


def paragraph(text: str) -> str:
    """Prose wrapped as on the other pages."""
    return fill(text, 100, break_on_hyphens=False, break_long_words=False)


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
