"""The commands that go beyond one accuracy: compare, calibration, sweep."""

from collections.abc import Sequence
from typing import Annotated

from typer import Argument, Option, Typer

from toolkit.cli import options as o
from toolkit.cli.options import Format
from toolkit.cli.output import echo, print_result, print_rows, print_table
from toolkit.errors import UsageError
from toolkit.result import Result, Row

commands = Typer()

Slice = Annotated[
    str | None, Option("--slice", metavar="NAME", help="Count only the pairs of a slice.")
]


@commands.command(short_help="Test whether one system is better than another.")
def compare(
    a: Annotated[str, Argument(help="The baseline system.")],
    b: Annotated[str, Argument(help="The system to hold against it.")],
    dataset: Annotated[
        str | None, Option(metavar="NAME", help="The dataset, if they share several.")
    ] = None,
    slice_name: Slice = None,
    by: Annotated[
        str | None,
        Option(metavar="COLUMN", help="Group by task, a feature or a meta field. [default: slice]"),
    ] = None,
    pairs: Annotated[bool, Option("--pairs", help="List the pairs B fixes and breaks.")] = False,
    seed: Annotated[int, Option(help="The seed of the bootstrap.")] = 0,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Print B's accuracy minus A's, with a paired bootstrap interval and McNemar's exact test."""
    if pairs and by:
        raise UsageError("--pairs lists pairs, not groups. Leave out --by, or give --slice.")
    rows = o.workspace(db).compare(
        a, b, dataset, by=by or "slice", slice=slice_name, pairs=pairs, seed=seed
    )
    if form is not Format.table:
        print_result(rows, form)
    elif pairs:
        shown = ["change", "pair_id", "gold", "label_a", "label_b", "text", "hypothesis"]
        print_rows(shown, rows, form)
    else:
        _print_comparison(rows)


@commands.command(short_help="Print reliability bins and the calibration error.")
def calibration(
    systems: o.Systems = None,
    datasets: o.Datasets = None,
    slice_name: Slice = None,
    bins: Annotated[int, Option(help="How many bins of equal width.")] = 10,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Print accuracy in each bin of confidence, and the expected calibration error (ECE)."""
    rows = o.workspace(db).calibration(systems, datasets, slice=slice_name, bins=bins)
    _print_curve(rows, form)


@commands.command(short_help="Print the metrics at each threshold on the score.")
def sweep(
    systems: o.Systems = None,
    datasets: o.Datasets = None,
    slice_name: Slice = None,
    steps: Annotated[int, Option(help="How many steps from the lowest to the highest.")] = 20,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Print two-way accuracy, precision, recall and F1 if scores above a threshold entailed."""
    rows = o.workspace(db).sweep(systems, datasets, slice=slice_name, steps=steps)
    _print_curve(rows, form, hidden=("tp", "fp", "fn", "tn"))


def _print_comparison(rows: Result) -> None:
    overall = rows[0]
    a, b = overall["system_a"], overall["system_b"]
    group = rows.columns[rows.columns.index("n") - 1]
    counts = ["fixed", "broken", "p_value", "p_adjusted"]
    print_table(
        [group, "n", a, b, "difference", "95% interval", *counts],
        [
            [
                "(overall)" if row["is_overall"] else row[group],
                *(row[key] for key in ("n", "accuracy_a", "accuracy_b", "difference")),
                _interval(row),
                *(row[key] for key in counts),
            ]
            for row in rows
        ],
    )
    echo(f"\nThe difference is the accuracy of {b} minus that of {a}.")
    echo(f"Fixed: {a} is wrong and {b} is right. Broken: the reverse.")
    for side, name in (("a", a), ("b", b)):
        if seen := overall[f"n_in_training_{side}"]:
            echo(f"* {name} was trained on {seen:,} of these pairs, which flatters it.")
        if (coverage := overall[f"coverage_{side}"]) < 1:
            echo(f"{name} has a coverage of {coverage:.4f}; only pairs that both decide count.")
    echo()
    for side, name in (("a", a), ("b", b)):
        echo(f"{name} on {overall['dataset']}: {overall[f'signature_{side}']}")


def _interval(row: Row) -> str:
    star = " *" if row["n_in_training_a"] or row["n_in_training_b"] else ""
    return f"{row['difference_low']:+.3f} to {row['difference_high']:+.3f}{star}"


def _print_curve(rows: Result, form: Format, hidden: Sequence[str] = ()) -> None:
    """A table shows training and coverage only where they matter."""
    if form is not Format.table:
        print_result(rows, form)
        return
    usual = {"n_in_training": 0, "coverage": 1}
    dull = [name for name, value in usual.items() if all(row[name] == value for row in rows)]
    print_rows([name for name in rows.columns if name not in (*hidden, *dull)], rows, form)
