"""The commands that measure: eval, compare, calibration, sweep."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from typing import Annotated

from typer import Argument, Option, Typer

from toolkit.cli import options as o
from toolkit.cli.figures import print_comparison, print_figures, print_gated, print_metrics
from toolkit.cli.options import Format
from toolkit.errors import UsageError
from toolkit.result import Result

commands = Typer()


class Ties(StrEnum):
    expected = "expected"
    file = "file"


@commands.command("eval", short_help="Print accuracy, macro-F1 and the other metrics.")
def evaluate(
    systems: o.Systems = None,
    datasets: o.Datasets = None,
    by: o.By = None,
    split: o.Split = None,
    slice_name: o.Slice = None,
    two_way: o.TwoWay = False,
    per_class: Annotated[bool, Option("--per-class", help="Give a row for each label.")] = False,
    original_gold: o.OriginalGold = False,
    measures: Annotated[
        list[str] | None,
        Option("--metric", metavar="NAME", help="A column for the table; repeat for several."),
    ] = None,
    across: Annotated[
        bool, Option("--systems-as-columns", help="Give each system a column of the table.")
    ] = False,
    require: Annotated[
        list[str] | None,
        Option(metavar="BOUND", help="Exit 3 unless each row keeps it, such as 'accuracy>=0.8'."),
    ] = None,
    ties: Annotated[
        Ties, Option(help="Rank tied pairs by the mean over all orders, or as in the file.")
    ] = Ties.expected,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Print each run's accuracy with its interval, and the other metrics."""
    if across and form.is_data:
        raise UsageError("--systems-as-columns lays out a table. Give --format markdown or latex.")
    print_gated(
        lambda: o.workspace(db).eval(
            systems,
            datasets,
            by=by,
            split=split,
            slice=slice_name,
            ties=ties.value,
            two_way=two_way,
            per_class=per_class,
            original_gold=original_gold,
            require=require,
        ),
        partial(print_metrics, form=form, measures=measures or (), across=across),
    )


@commands.command(short_help="Test whether one system is better than another.")
def compare(
    a: Annotated[str, Argument(help="The baseline: a system or a group of runs.")],
    b: Annotated[str, Argument(help="The system or group to hold against it.")],
    dataset: Annotated[
        str | None, Option(metavar="NAME", help="The dataset, if they share several.")
    ] = None,
    slice_name: o.Slice = None,
    by: o.By = None,
    split: o.Split = None,
    two_way: o.TwoWay = False,
    original_gold: o.OriginalGold = False,
    pairs: Annotated[bool, Option("--pairs", help="List the pairs B fixes and breaks.")] = False,
    fail_if_worse: Annotated[
        bool, Option("--fail-if-worse", help="Exit 3 if B is significantly worse than A.")
    ] = False,
    seed: Annotated[int, Option(help="The seed of the resamples.")] = 0,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Print B's accuracy, macro-F1 and AUC minus A's, with paired tests."""
    if pairs and by:
        raise UsageError("--pairs lists pairs, not groups. Leave out --by, or give --slice.")
    print_gated(
        lambda: o.workspace(db).compare(
            a,
            b,
            dataset,
            by=by or ...,
            split=split,
            slice=slice_name,
            pairs=pairs,
            seed=seed,
            two_way=two_way,
            original_gold=original_gold,
            fail_if_worse=fail_if_worse,
        ),
        partial(_print_changes if pairs else print_comparison, form=form),
    )


@commands.command(short_help="Print reliability bins and the calibration error.")
def calibration(
    systems: o.Systems = None,
    datasets: o.Datasets = None,
    slice_name: o.Slice = None,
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
    slice_name: o.Slice = None,
    steps: Annotated[
        int | None, Option(help="How many steps from the lowest to the highest. [default: 20]")
    ] = None,
    recall: Annotated[
        float | None,
        Option(metavar="SHARE", help="Find the threshold that passes this share of the true."),
    ] = None,
    caught: Annotated[
        float | None,
        Option(metavar="SHARE", help="Find the threshold that stops this share of the false."),
    ] = None,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Print two-way metrics at each threshold, or at the best one for a wanted recall."""
    rows = o.workspace(db).sweep(
        systems, datasets, slice=slice_name, steps=steps, recall=recall, caught=caught
    )
    _print_curve(rows, form, hidden=("tp", "fp", "fn", "tn"))


def _print_changes(rows: Result, form: Format) -> None:
    shown = ["change", "pair_id", "gold", "label_a", "label_b", "text", "hypothesis"]
    cut = [name for name in ("truncated_a", "truncated_b") if any(row[name] for row in rows)]
    print_figures([*shown, *cut], rows, form)


def _print_curve(rows: Result, form: Format, hidden: Sequence[str] = ()) -> None:
    """A table shows training only where it matters."""
    dull = [] if any(row["n_in_training"] for row in rows) else ["n_in_training"]
    print_figures([name for name in rows.columns if name not in (*hidden, *dull)], rows, form)
