"""The commands that look after a database and the cache: info, remove, migrate, resources."""

from typing import Annotated

from typer import Option, Typer

from toolkit.cli import options as o
from toolkit.cli.options import Format
from toolkit.cli.output import echo, print_result
from toolkit.errors import ToolkitError, UsageError

commands = Typer()


@commands.command()
def info(
    views: Annotated[bool, Option("--views", help="List the views and their columns.")] = False,
    check: Annotated[bool, Option("--check", help="Run the integrity queries.")] = False,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """List what the database holds."""
    if views and check:
        raise UsageError("--views and --check print different tables. Give one of them.")
    workspace = o.workspace(db)
    result = workspace.check() if check else workspace.info(views=views)
    print_result(result, form)
    if check and any(row["problems"] for row in result):
        raise ToolkitError(
            "The database fails its checks. Restore a copy if you have one. Otherwise back this "
            "one up and remove nothing: `toolkit export` still writes what it holds."
        )


@commands.command()
def remove(
    datasets: Annotated[
        list[str] | None, Option("--dataset", metavar="NAME", help="A dataset, with its runs.")
    ] = None,
    systems: Annotated[
        list[str] | None, Option("--system", metavar="NAME", help="A system, with its runs.")
    ] = None,
    corpora: Annotated[
        list[str] | None, Option("--corpus", metavar="NAME", help="A corpus of documents.")
    ] = None,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Delete by name. Given --dataset and --system, delete only those runs."""
    print_result(o.workspace(db).remove(datasets=datasets, systems=systems, corpora=corpora), form)


@commands.command()
def migrate(db: o.Db = None) -> None:
    """Bring an older database up to date, after backing it up."""
    done = o.workspace(db).migrate()
    if done.backup:
        echo(f"Migrated from format {done.before} to {done.after}. The old file is {done.backup}.")
    else:
        echo(f"The database is up to date, at format {done.after}.")


@commands.command()
def resources(parser: o.ParserOption = None, form: o.FormatOption = Format.table) -> None:
    """Fetch the parser, WordNet and RTE ahead of time. Prints where each of them is."""
    print_result(o.workspace(None).resources(parser), form)
