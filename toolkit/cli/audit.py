"""The command that finds faults unasked: audit."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

from typer import Argument, Option, Typer

from toolkit.cli import options as o
from toolkit.cli import settings as s
from toolkit.cli.figures import print_gated
from toolkit.cli.options import Format
from toolkit.cli.output import echo, print_notes, print_result, print_rows
from toolkit.cli.terminal import say
from toolkit.result import Result, Row

if TYPE_CHECKING:
    from toolkit.questioning.audit.result import Audit

commands = Typer()

_WIDTH = 100
_GLUE = "\N{NO-BREAK SPACE}"  # keeps a command on one line


@commands.command(short_help="Say what is wrong with a dataset or a system, and what to do.")
@s.taking(s.CHECKING)
@s.reading_pairs
def audit(
    source: Annotated[str, Argument(help="A file, a stored dataset, or rte1, rte2, rte3, ...")],
    systems: o.Systems = None,
    against: Annotated[
        list[str] | None,
        Option(metavar="SOURCE", help="A training set to look for leakage from; repeatable."),
    ] = None,
    budget: Annotated[
        int | None,
        Option(
            metavar="CALLS",
            help="The most new calls to models. [default: each pair, and up to 2,000 more]",
        ),
    ] = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="Write the HTML report here.")] = None,
    fail_on: Annotated[
        list[str] | None,
        Option(metavar="KIND", help="Exit 3 unless this kind is in order; repeatable."),
    ] = None,
    name: Annotated[
        str | None, Option(help="The dataset's name. [default: the file's stem]")
    ] = None,
    as_name: Annotated[
        str | None, Option("--as", metavar="NAME", help="Keep the system under this name.")
    ] = None,
    parser: o.ParserOption = None,
    replace: o.Replace = False,
    *,
    reading: s.Given,
    settings: s.Given,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Load, score and question as needed, and print the findings, the largest first."""
    print_gated(
        lambda: o.workspace(db).audit(
            source,
            systems,
            against=against,
            budget=budget,
            out=out,
            fail_on=fail_on,
            name=name,
            as_name=as_name,
            parser=parser,
            replace=replace,
            **reading,
            **settings,
        ),
        partial(_print_audit, form=form, out=out),
    )


def _print_audit(result: Result, form: Format, out: Path | None) -> None:
    rows = cast("Audit", result)
    if form.is_data:
        print_result(rows, form)
        for line in filter(None, _checked(rows.checks)):
            say(line)
    elif form is Format.table:
        _print_findings(rows, has_several=len({row["dataset"] for row in rows.checks}) > 1)
        for line in _checked(rows.checks):
            _wrapped(line, "", " " * 4)
    else:
        print_rows(rows.columns[:-2], rows, form)
        print_notes(map(str.strip, _checked(rows.checks)), form)
    if out:
        say(f"\nReport: {(out / 'index.html').resolve()}")


def _print_findings(rows: Result, *, has_several: bool) -> None:
    if not rows:
        echo("Nothing found.")
    for number, row in enumerate(rows, 1):
        where = f" in {row['dataset']}" * has_several
        opening = f"{number}. "
        indent = " " * len(opening)
        _wrapped(f"{row['kind']}{where}: {row['finding']}", opening, indent)
        _wrapped(row["advice"], indent, indent)
        echo(f"{indent}Pairs: {row['sql']}")
        if number < len(rows):
            echo()


def _checked(checks: Sequence[Row]) -> Iterator[str]:
    """What was in order, what was not checked and why, and any remark."""
    for (dataset, system), group in groupby(checks, lambda row: (row["dataset"], row["system"])):
        own = list(group)
        remarks: dict[tuple[bool, str], list[str]] = {}
        for row in (row for row in own if row["note"]):
            is_missing = row["outcome"] == "not checked"
            remarks.setdefault((is_missing, row["note"]), []).append(row["kind"])
        sound = ", ".join(row["kind"] for row in own if row["outcome"] == "in order")
        if sound or remarks:
            yield from ("", f"{system} on {dataset}:" if system else f"The data of {dataset}:")
        if sound:
            yield f"  In order: {sound}."
        for (is_missing, note), kinds in sorted(remarks.items(), key=lambda each: each[0][0]):
            listed = ", ".join(kinds)
            yield f"  Not checked: {listed}. {note}" if is_missing else f"  {listed}: {note}"


def _wrapped(text: str, first: str, rest: str) -> None:
    width = min(shutil.get_terminal_size().columns, _WIDTH) if sys.stdout.isatty() else _WIDTH
    lines = textwrap.wrap(
        re.sub("`[^`]+`", lambda command: command[0].replace(" ", _GLUE), text),
        width,
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )
    for line in lines or [""]:
        echo(line.replace(_GLUE, " "))
