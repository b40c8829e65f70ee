"""The commands for systems of one's own: train, export-model, import-model."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from toolkit.cli import options as o
from toolkit.cli import settings as s
from toolkit.cli.options import Format
from toolkit.cli.output import print_result
from toolkit.cli.terminal import say

commands = Typer()

Name = Annotated[str, Option("--as", metavar="NAME", help="The name to keep the system under.")]
Replace = Annotated[bool, Option("--replace", help="Replace a trained system of that name.")]


@commands.command()
@s.taking(s.TRAINING)
def train(
    system: Annotated[str, Argument(help="The system to fit, such as graph.")],
    datasets: Annotated[
        list[str],
        Option("--dataset", metavar="NAME", help="Labelled pairs or answers; repeat for several."),
    ],
    as_name: Name,
    replace: Replace = False,
    *,
    settings: s.Given,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Fit a system on labelled pairs or answers, and keep it."""
    print_result(
        o.workspace(db).train(system, datasets, as_name=as_name, replace=replace, **settings), form
    )
    say(f"Kept as {as_name}. Name it wherever a system is named.")


@commands.command("export-model")
def export_model(
    system: Annotated[str, Argument(help="A trained or shipped system.")],
    out: Annotated[Path, Option(metavar="FILE", help="The JSON file to write.")],
    db: o.Db = None,
) -> None:
    """Write a system's fitted weights as JSON."""
    o.workspace(db).export_model(system, out)
    say(f"Wrote {out}.")


@commands.command("import-model")
def import_model(
    file: Annotated[Path, Argument(help="A file that export-model wrote.")],
    as_name: Name,
    replace: Replace = False,
    db: o.Db = None,
) -> None:
    """Keep the system in a model file."""
    o.workspace(db).import_model(file, as_name=as_name, replace=replace)
    say(f"Kept as {as_name}. Name it wherever a system is named.")
