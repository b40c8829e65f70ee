"""The commands that compute: build-db, score, report."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from toolkit.cli import options as o
from toolkit.cli import settings as s
from toolkit.cli.figures import print_metrics
from toolkit.cli.options import Format
from toolkit.cli.output import echo
from toolkit.cli.terminal import say

commands = Typer()


@commands.command("build-db")
@s.taking(s.BUILDING)
@s.reading_pairs
def build_db(
    sources: Annotated[
        list[str] | None,
        Argument(
            metavar="[SOURCE]...",
            help="Files, - for standard input, or rte1 (default), rte2, rte3, rte1_test, ...",
        ),
    ] = None,
    name: Annotated[
        str | None, Option(help="The dataset's name. [default: the file's stem]")
    ] = None,
    systems: o.Systems = None,
    parser: o.ParserOption = None,
    jobs: Annotated[
        int | None, Option(min=1, help="Parser processes. [default: the cores]")
    ] = None,
    report: Annotated[
        Path | None, Option(metavar="DIR", help="Write the HTML report here.")
    ] = None,
    replace: o.Replace = False,
    corpus: Annotated[
        Path | None, Option(metavar="PATH", help="Plain documents to load for search.")
    ] = None,
    cluster: o.Cluster = None,
    language: Annotated[
        str | None, Option(metavar="CODE", help="The language of a CoNLL-U file.")
    ] = None,
    *,
    reading: s.Given,
    settings: s.Given,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Load, parse and score pairs, and print the results. Only what is new is computed."""
    workspace = o.workspace(db)
    metrics = workspace.build_db(
        *sources or (),
        name=name,
        systems=systems,
        parser=parser,
        jobs=jobs,
        report=report,
        replace=replace,
        corpus=corpus,
        cluster=cluster,
        language=language,
        **reading,
        **settings,
    )
    if metrics or form is not Format.table:
        print_metrics(metrics, form, signatures=False)
    if metrics and form is Format.table:
        datasets = dict.fromkeys(row["dataset"] for row in metrics)
        by_task = workspace.eval(metrics[0]["system"], datasets, by="task")
        if any(row["task"] for row in by_task):
            echo("\nBy application (`toolkit eval --by task` has every system):\n")
            print_metrics(by_task, form, signatures=False)
    say(f"\nDatabase: {workspace.path}")
    if report:
        say(f"Report: {(report / 'index.html').resolve()}")


@commands.command()
@s.taking(s.SCORING)
def score(
    systems: Annotated[
        list[str], Argument(metavar="SYSTEM...", help="Systems, or functions as FILE.py:NAME.")
    ],
    datasets: o.Datasets = None,
    as_name: Annotated[
        str | None, Option("--as", metavar="NAME", help="Keep this variant under its own name.")
    ] = None,
    replace: Annotated[
        bool, Option("--replace", help="Set a function's stored verdicts aside, and ask again.")
    ] = False,
    cluster: o.Cluster = None,
    *,
    settings: s.Given,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Score stored datasets, and print the results."""
    metrics = o.workspace(db).score(
        systems, datasets, as_name=as_name, replace=replace, cluster=cluster, **settings
    )
    print_metrics(metrics, form)


@commands.command()
def report(
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write.")],
    systems: o.Systems = None,
    datasets: o.Datasets = None,
    slice_name: Annotated[
        str | None, Option("--slice", metavar="NAME", help="Report only the pairs of a slice.")
    ] = None,
    templates: Annotated[
        Path | None, Option(metavar="DIR", help="Templates that replace the built-in namesakes.")
    ] = None,
    db: o.Db = None,
) -> None:
    """Write a static HTML report, and print the path of its index."""
    index = o.workspace(db).report(out, systems, datasets, slice=slice_name, templates=templates)
    echo(str(index.resolve()))
