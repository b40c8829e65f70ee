"""The commands that question a system: probe, why."""

from enum import StrEnum
from functools import partial
from textwrap import shorten
from typing import Annotated

from typer import Argument, Option, Typer

from toolkit.cli import options as o
from toolkit.cli import settings as s
from toolkit.cli.figures import print_failure_rates, print_gated
from toolkit.cli.options import Format
from toolkit.cli.output import print_notes, print_result, print_rows
from toolkit.result import Result

commands = Typer()

_MOST_FLIPS = 3
_MOST_HINGES = 20
_MOST_CHARACTERS = 40

Dataset = Annotated[str, Argument(help="The dataset's name.")]
As = Annotated[str | None, Option("--as", metavar="NAME", help="Keep a function under this name.")]


class By(StrEnum):
    word = "word"
    construction = "construction"


@commands.command(short_help="Test systems on rewrites of a dataset's pairs.")
@s.taking(s.QUESTIONING)
def probe(
    dataset: Dataset,
    systems: o.Systems = None,
    kinds: Annotated[
        list[str] | None,
        Option("--kind", metavar="KIND", help="A kind or family; repeatable. [default: all]"),
    ] = None,
    name: Annotated[
        str | None, Option(help="The rewrites' dataset. [default: DATASET_rewrites]")
    ] = None,
    seed: Annotated[
        int | None, Option(help="Picks among a pair's rewrites. [default: as stored, or 0]")
    ] = None,
    per_kind: Annotated[
        int | None,
        Option(metavar="N", help="The most rewrites of one kind. [default: as stored, or 20-200]"),
    ] = None,
    replace: Annotated[
        bool, Option("--replace", help="Write them anew, even under an imported run.")
    ] = False,
    require: Annotated[
        list[str] | None,
        Option(metavar="BOUND", help="Exit 3 unless each row keeps it, as 'failure_rate<=0.1'."),
    ] = None,
    as_name: As = None,
    *,
    settings: s.Given,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Rewrite pairs so that their labels are known, and print where each system fails them."""
    print_gated(
        lambda: o.workspace(db).probe(
            dataset,
            systems,
            kinds=kinds,
            name=name,
            seed=seed,
            per_kind=per_kind,
            replace=replace,
            require=require,
            as_name=as_name,
            **settings,
        ),
        partial(print_failure_rates, form=form),
    )


@commands.command(short_help="Find the smallest edits that change a system's verdict.")
@s.taking(s.QUESTIONING)
def why(
    dataset: Dataset,
    system: Annotated[str, Option(metavar="NAME", help="A system, or FILE.py:FUNCTION.")],
    pair_ids: Annotated[list[str] | None, Argument(help="The pairs. [default: all]")] = None,
    slice_name: Annotated[
        str | None, Option("--slice", metavar="NAME", help="Edit only the pairs of a slice.")
    ] = None,
    errors: Annotated[bool, Option("--errors", help="Edit only those it gets wrong.")] = False,
    budget: Annotated[
        int | None, Option(metavar="CALLS", help="The most verdicts for each pair. [default: 40]")
    ] = None,
    by: Annotated[By | None, Option(help="Count what the verdicts hang on.")] = None,
    as_name: As = None,
    *,
    settings: s.Given,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Delete phrases and swap words until the verdict changes, and print the smallest edits."""
    settings |= o.given(budget=budget)
    rows = o.workspace(db).why(
        dataset,
        pair_ids or None,
        system=system,
        slice=slice_name,
        errors=errors,
        by=by.value if by else None,
        as_name=as_name,
        **settings,
    )
    (print_result if form.is_data else _print_hinges if by else _print_flips)(rows, form)


def _print_flips(rows: Result, form: Format) -> None:
    shown = [
        row
        | {"words": shorten(row["words"], _MOST_CHARACTERS, placeholder=" …")}
        | {"note": "near tie" if row["is_slight"] else "" if row["is_grammatical"] else "fragment"}
        for row in rows
        if row["rank"] <= _MOST_FLIPS
    ]
    labels = ["gold", "original_label", "label"]
    columns = ["pair_id", "side", "words", "replacement", *labels, "effect"]
    notes = ["Words without a replacement were deleted. The effect is how far the score fell."]
    if any(row["note"] for row in shown):
        columns.append("note")
        notes.append("With a note, no better edit was found. A fragment may be ungrammatical.")
    print_rows(columns, shown, form)
    _print_rest(notes, len(rows) - len(shown), form)


def _print_hinges(rows: Result, form: Format) -> None:
    print_rows(rows.columns[2:], rows[:_MOST_HINGES], form)
    notes = ["n counts the pairs whose smallest flips edit it; errors, those with a wrong verdict."]
    _print_rest(notes, len(rows) - _MOST_HINGES, form)


def _print_rest(notes: list[str], hidden: int, form: Format) -> None:
    print_notes(["", *notes, *[f"--format csv has {hidden:,} more."] * (hidden > 0)], form)
