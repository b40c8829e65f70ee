"""How explanations look in the table format."""

from __future__ import annotations

from collections.abc import Sequence
from textwrap import indent
from typing import TYPE_CHECKING

from toolkit.cli.options import Format
from toolkit.cli.output import echo, print_rows, print_table

if TYPE_CHECKING:
    from toolkit.analysis.explanation import Explanation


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
        # The 1 or 0 of a run of labels alone only repeats its label.
        has_score = each.confidence is not None or each.score not in (None, 0, 1)
        echo()
        echo(
            f"{each.system}: {each.label or 'no answer'}{verdict}"
            f"{f', score {each.score:.3f} from {each.basis}' if has_score else ''}"
            f"{'' if each.confidence is None else f', confidence {each.confidence:.2f}'}"
            f"{'; trained on this pair' * each.in_training}"
        )
        for remark in each.remarks:
            echo(f"  {remark}")
        if each.rationale:
            echo("\n  Rationale:\n" + indent(each.rationale, "  "))
        for name, rows in each.evidence.items():
            if not rows:
                continue
            echo(f"\n  {name.replace('_', ' ').capitalize()}:")
            print_table(list(rows[0]), [list(row.values()) for row in rows], indent="  ")
