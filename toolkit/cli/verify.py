"""The `verify` command."""

from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer
from typer.core import TyperCommand

from toolkit.cli import options as o
from toolkit.cli import settings as s
from toolkit.cli.figures import print_gated
from toolkit.cli.options import Format
from toolkit.cli.output import echo, print_notes, print_result, print_rows
from toolkit.errors import UsageError
from toolkit.result import Result

commands = Typer()

_NAMES = {"supported": "supported", "contradicted": "contradicted", "not_found": "not found"}
_MOST_CHARACTERS = 300


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Further paths after --source are sources, which only the answer's place tells apart."""
        earlier = list(takewhile(lambda each: each.partition("=")[0] != "--source", args))
        rest = super().parse_args(ctx, args)
        answer, *further = ctx.params["paths"] or [None]
        if further and not (ctx.params["source"] and Path(answer) in map(Path, earlier)):
            raise UsageError("Which is the answer? Give it first, and then --source with the rest.")
        return rest


@commands.command(
    cls=_Command, short_help="Mark the words of an answer that its sources do not support."
)
@s.taking(s.CHECKING)
def verify(
    paths: Annotated[
        list[Path] | None,
        Argument(metavar="[ANSWER]", help="A text file with a summary or an answer."),
    ] = None,
    source: Annotated[
        list[Path] | None,
        Option(metavar="PATH...", help="The files and folders that it is to rest on."),
    ] = None,
    file: Annotated[
        Path | None, Option(help="Check and store a table of answers with their sources.")
    ] = None,
    name: Annotated[str | None, Option(help="That set's name. [default: the file's]")] = None,
    systems: o.Systems = None,
    html: Annotated[Path | None, Option(metavar="FILE", help="Write a page as well.")] = None,
    by: Annotated[
        list[str] | None, Option("--by", metavar="FIELD", help="Group a set by this; repeatable.")
    ] = None,
    require: Annotated[
        list[str] | None,
        Option(metavar="BOUND", help="Exit 3 unless it is kept, as 'supported>=0.9'."),
    ] = None,
    threshold: Annotated[
        float | None, Option(help="The score that a claim needs. [default: 0.5]")
    ] = None,
    replace: Annotated[
        bool, Option("--replace", help="Drop stored answers that the file changes or lacks.")
    ] = False,
    as_name: Annotated[
        str | None, Option("--as", metavar="NAME", help="Keep the system under this name.")
    ] = None,
    answer_column: Annotated[str | None, o.column("answer")] = None,
    source_column: Annotated[str | None, o.column("source")] = None,
    id_column: Annotated[str | None, o.column("id")] = None,
    columns: o.ColumnNames = None,
    encoding: o.Encoding = None,
    sheet: o.Sheet = None,
    skip_bad: Annotated[bool, Option("--skip-bad", help="Pass over bad rows.")] = False,
    *,
    settings: s.Given,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Check each claim of a summary or an answer against its sources, and say what is wrong.

    Give ANSWER before --source, which takes several paths.
    """
    answer, further = (paths[0], paths[1:]) if paths else (None, [])
    settings |= o.given(columns=columns, encoding=encoding, sheet=sheet, skip_bad=skip_bad or None)
    settings |= o.given(
        answer_column=answer_column, source_column=source_column, id_column=id_column
    )
    print_gated(
        lambda: o.workspace(db).verify(
            answer,
            source and [*source, *further],
            file=file,
            name=name,
            system=systems,
            html=html,
            by=by,
            require=require,
            threshold=threshold,
            replace=replace,
            as_name=as_name,
            **settings,
        ),
        partial(
            print_result if form.is_data else _print_rates if file else _print_claims, form=form
        ),
    )


def _print_claims(claims: Result, form: Format) -> None:
    if form is not Format.table:
        rows = [row | {"reason": "; ".join(_reasons(row["spans"]))} for row in claims]
        print_rows(["claim", "label", "score", "reason"], rows, form)
        return
    for row in claims:
        text, start = row["claim"], row["start_offset"]
        for span in reversed(row["spans"]):
            first, last = span["start_offset"] - start, span["end_offset"] - start
            text = f"{text[:first]}[{text[first:last]}]{text[last:]}"
        echo(f"{_NAMES.get(row['label'], 'no answer'):<14}{' '.join(text.split())}")
        for reason in _reasons(row["spans"]):
            echo(f"{'':<14}- {reason}")
        if row["spans"] and (passage := row["passage"]):
            rest = " …" * (len(passage) > _MOST_CHARACTERS)
            echo(f"{'':<14}{', '.join(row['documents'])}: {passage[:_MOST_CHARACTERS]}{rest}")
    supported = sum(row["label"] == "supported" for row in claims)
    echo(f"\nSupported: {supported} of {len(claims)}." if claims else "The answer asserts nothing.")


def _reasons(spans: list[dict[str, str]]) -> list[str]:
    return list(dict.fromkeys(span["reason"] for span in spans))


def _print_rates(rows: Result, form: Format) -> None:
    hidden = ("unsupported", "faithful_low", "faithful_high")
    print_rows([name for name in rows.columns if name not in hidden], rows, form)
    notes = [
        "The labels are shares of the claims; faithful is the share of the n answers with no",
        "unsupported claim. The rest count marks, which the view unsupported_spans lists.",
    ]
    print_notes(["", *(notes if form is Format.table else [" ".join(notes)])], form)
