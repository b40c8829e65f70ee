"""How metrics and explanations look in the table format."""

from __future__ import annotations

from collections.abc import Sequence
from textwrap import indent
from typing import TYPE_CHECKING

from toolkit.cli.options import Format
from toolkit.cli.output import echo, print_result, print_rows, print_table
from toolkit.result import Result, Row

if TYPE_CHECKING:
    from toolkit.analysis.explanation import Explanation

_MEASURES = {
    "cws": "cws",
    "average_precision": "ap",
    "precision": "precision",
    "recall": "recall",
    "f1": "f1",
}


def print_metrics(metrics: Result, form: Format, *, signatures: bool = True) -> None:
    """The rows of `eval`. A table shows the interval as one column, and signatures below."""
    if form is not Format.table or not metrics.columns:
        print_result(metrics, form)
        return
    keys = metrics.columns[: metrics.columns.index("n") + 1]
    gaps = [name for name in ("coverage", "answered") if any(row[name] < 1 for row in metrics)]
    measures = {**_MEASURES, **{name: name for name in gaps}}
    print_table(
        [*keys, "accuracy", "95% interval", *measures.values()],
        [
            [
                *(row[key] or "no answer" if key == "label" else row[key] for key in keys),
                row["accuracy"],
                _interval(row),
                *(row[m] for m in measures),
            ]
            for row in metrics
        ],
    )
    if any(row["n_in_training"] for row in metrics):
        echo("* Trained on some or all of these pairs, so the figures flatter the system.")
    if signatures and metrics:
        echo()
        for system, dataset, signature in dict.fromkeys(
            (row["system"], row["dataset"], row["signature"]) for row in metrics
        ):
            echo(f"{system} on {dataset}: {signature}")


def print_explanations(explanations: Sequence[Explanation], form: Format) -> None:
    """Several systems' decisions on one pair."""
    if form is not Format.table:
        rows = [each.to_dict() for each in explanations]
        print_rows(list(dict.fromkeys(key for row in rows for key in row)), rows, form)
        return
    pair = explanations[0]
    if pair.dataset is not None:
        task = f", {pair.task}" if pair.task else ""
        echo(f"Pair:       {pair.dataset} {pair.pair_id}{task}, gold {pair.gold or 'unknown'}")
    echo(f"Text:       {pair.text}")
    echo(f"Hypothesis: {pair.hypothesis}")
    for each in explanations:
        verdict = {True: " (right)", False: " (wrong)", None: ""}[each.correct]
        echo()
        echo(
            f"{each.system}: {each.label or 'no answer'}{verdict}"
            f"{'' if each.score is None else f', score {each.score:.3f} from {each.basis}'}"
            f"{'' if each.confidence is None else f', confidence {each.confidence:.2f}'}"
            f"{'; trained on this pair' * each.in_training}"
        )
        if each.rationale:
            echo("\n  Rationale:\n" + indent(each.rationale, "  "))
        for name, rows in each.evidence.items():
            if not rows:
                continue
            echo(f"\n  {name.replace('_', ' ').capitalize()}:")
            print_table(list(rows[0]), [list(row.values()) for row in rows], indent="  ")


def _interval(row: Row) -> str:
    return f"{row['accuracy_low']:.3f}-{row['accuracy_high']:.3f}" + " *" * bool(
        row["n_in_training"]
    )
