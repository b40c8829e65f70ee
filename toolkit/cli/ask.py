"""The commands that ask: sql, explain, judge."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from toolkit.cli import options as o
from toolkit.cli import settings as s
from toolkit.cli.options import Format
from toolkit.cli.output import print_result
from toolkit.cli.views import print_explanations
from toolkit.errors import UsageError

if TYPE_CHECKING:
    from toolkit.analysis.explanation import Explanation

commands = Typer()

Html = Annotated[
    Path | None, Option(metavar="FILE", help="Also draw the pair and its evidence as a web page.")
]


@commands.command()
def sql(
    query: Annotated[str | None, Argument(help="The SQL to run. [default: open a shell]")] = None,
    file: Annotated[Path | None, Option(help="Run the SQL in this file.")] = None,
    saved: Annotated[str | None, Option(metavar="NAME", help="Run a saved query.")] = None,
    list_saved: Annotated[bool, Option("--list", help="List the saved queries.")] = False,
    queries: Annotated[
        Path | None,
        Option(metavar="DIR", help="A folder of your own saved queries, as is $TOOLKIT_QUERIES."),
    ] = None,
    params: Annotated[
        list[str] | None, Option("--param", metavar="K=V", help="A value for $K; repeatable.")
    ] = None,
    write: Annotated[
        bool, Option("--write", help="Allow changes to the database and files.")
    ] = False,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Run SQL on the database, read-only unless --write is given. With no query, open a shell."""
    if sum(each is not None for each in (query, file, saved)) + list_saved > 1:
        raise UsageError("Give one of: a query, --file FILE, --saved NAME, --list.")
    if malformed := [each for each in params or () if "=" not in each]:
        raise UsageError(f"--param {malformed[0]} has no value. Write it as NAME=VALUE.")
    values = dict(each.split("=", 1) for each in params or ())
    workspace = o.workspace(db)
    if file:
        from toolkit.db.adhoc import read_query

        query = read_query(file)
    if list_saved:
        print_result(workspace.saved_queries(queries), form)
    elif query is None and saved is None:
        from toolkit.cli.shell import Shell

        Shell(workspace, form, values, queries, write).start()
    else:
        print_result(workspace.sql(query, values, saved=saved, queries=queries, write=write), form)


@commands.command()
def explain(
    dataset: Annotated[str, Argument(help="The dataset's name.")],
    pair_id: Annotated[str, Argument(help="The pair's id.")],
    systems: o.Systems = None,
    html: Html = None,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Show a stored decision and its evidence. The default system is the first one scored."""
    workspace = o.workspace(db)
    named = [workspace.explain(dataset, pair_id, system) for system in systems or ()]
    _show(named or [workspace.explain(dataset, pair_id)], html, form)


@commands.command()
@s.taking(s.SCORING)
def judge(
    text: Annotated[str, Argument(help="The text.")],
    hypothesis: Annotated[str, Argument(help="The hypothesis.")],
    systems: o.Systems = None,
    parser: o.ParserOption = None,
    *,
    settings: s.Given,
    html: Html = None,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Decide on a new pair and show why. The default system is evidence; it needs no database."""
    judge = partial(o.workspace(db).judge, text, hypothesis, parser=parser, **settings)
    _show([judge(system=each) for each in systems or ()] or [judge()], html, form)


def _show(explanations: Sequence["Explanation"], html: Path | None, form: Format) -> None:
    if html is not None:
        from toolkit.reporting import pair_page

        pair_page.write(html, explanations)
    print_explanations(explanations, form)
