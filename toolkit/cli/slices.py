"""The `slices` commands."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from toolkit.cli import options as o
from toolkit.cli.figures import print_figures
from toolkit.cli.options import Format
from toolkit.cli.output import echo, print_result
from toolkit.cli.terminal import say

commands = Typer(
    name="slices", help="List, save and discover subsets of pairs.", no_args_is_help=True
)


@commands.command("list")
def list_slices(
    datasets: o.Datasets = None, db: o.Db = None, form: o.FormatOption = Format.table
) -> None:
    """List the built-in and saved slices, with their sizes."""
    print_result(o.workspace(db).slices(datasets), form)


@commands.command()
def add(
    name: Annotated[str, Argument(help="The slice's name.")],
    where: Annotated[
        str | None, Option(metavar="SQL", help="A condition on pairs and pair_features.")
    ] = None,
    ids: Annotated[
        Path | None, Option(metavar="FILE", help="A file with a pair id on each line.")
    ] = None,
    dataset: Annotated[
        str | None, Option(metavar="NAME", help="The dataset that the ids are in.")
    ] = None,
    replace: Annotated[bool, Option("--replace", help="Replace the slice of that name.")] = False,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Save a slice in the database."""
    print_result(
        o.workspace(db).add_slice(name, where=where, ids=ids, dataset=dataset, replace=replace),
        form,
    )


@commands.command()
def remove(name: Annotated[str, Argument(help="The slice's name.")], db: o.Db = None) -> None:
    """Delete a saved slice."""
    o.workspace(db).remove_slice(name)
    say(f"Removed the slice {name}.")


@commands.command(short_help="Find slices where a system errs often, or two differ.")
def discover(
    system: Annotated[str, Option(metavar="NAME", help="The system whose errors to search.")],
    versus: Annotated[
        str | None, Option(metavar="NAME", help="Search for where it differs from this system.")
    ] = None,
    datasets: o.Datasets = None,
    top: Annotated[int, Option(help="The most slices to print.")] = 10,
    seed: Annotated[int, Option(help="The seed of the split into halves.")] = 0,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Find slices where a system errs unusually often, or where two systems differ."""
    found = o.workspace(db).discover_slices(system, datasets, versus=versus, top=top, seed=seed)
    if not found:
        say("No slice was confirmed on the held-out half of the pairs.")
    if form is not Format.table:
        print_result(found, form)
    elif found:
        rates = ["versus_error_rate", "difference"] if versus else ["rest_error_rate"]
        held_out = "held_out_difference" if versus else "held_out_error_rate"
        print_figures(["n", "error_rate", *rates, held_out, "p_adjusted", "sql"], found, form)
        if versus:
            echo(f"\nThe difference is the error rate of {system} minus that of {versus}.")
        say('Save one with: toolkit slices add NAME --where "SQL"')
