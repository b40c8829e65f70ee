"""The command that keeps corrections and notes."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from toolkit.cli import options as o
from toolkit.cli.options import Format
from toolkit.cli.output import print_result

commands = Typer()


@commands.command(short_help="Correct a gold label, or keep a note on a pair.")
def annotate(
    dataset: Annotated[str, Argument(help="The dataset's name.")],
    pair_id: Annotated[str | None, Argument(help="The pair's id.")] = None,
    gold: Annotated[str | None, Option(metavar="LABEL", help="The right label.")] = None,
    note: Annotated[str | None, Option(metavar="TEXT", help="A note.")] = None,
    file: Annotated[
        Path | None, Option(help="Many of them, with the columns pair_id, gold and note.")
    ] = None,
    remove: Annotated[bool, Option("--remove", help="Delete the pair's label and note.")] = False,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Correct a gold label, or keep a note on a pair. Given only a dataset, list them."""
    kept = o.workspace(db).annotate(
        dataset, pair_id, gold=gold, note=note, file=file, remove=remove
    )
    print_result(kept, form)
