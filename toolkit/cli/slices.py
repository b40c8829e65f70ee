"""The `slices` commands."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from toolkit.cli import options as o
from toolkit.cli.options import Format
from toolkit.cli.output import print_result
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
