"""The `verify` command."""

import json
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

from typer import Argument, Option, Typer
from typer.core import TyperCommand

from toolkit.cli import options as o
from toolkit.cli import settings as s
from toolkit.cli.figures import print_gated
from toolkit.cli.options import Format
from toolkit.cli.output import echo, print_notes, print_result, print_rows
from toolkit.cli.terminal import say
from toolkit.errors import UsageError
from toolkit.result import Result, Row

if TYPE_CHECKING:
    from toolkit.analysis.verified import Verified

commands = Typer()

_MOST_CHARACTERS = 300
_MARKS = ("names", "numbers", "reversals", "citations", "details")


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
    question: Annotated[
        str | None, Option(metavar="TEXT", help="The question that it answers.")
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
    baseline: Annotated[
        str | None, Option(metavar="VALUE", help="Test each other value of --by against this.")
    ] = None,
    fail_if_worse: Annotated[
        bool, Option("--fail-if-worse", help="Exit 3 if one is significantly less faithful.")
    ] = False,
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
    question_column: Annotated[str | None, o.column("question")] = None,
    label_column: Annotated[str | None, o.column("gold label")] = None,
    spans_column: Annotated[str | None, o.column("unsupported spans")] = None,
    label_map: o.LabelMap = None,
    labels: Annotated[
        str | None,
        Option(
            metavar="L0,L1,...", help="What 0, 1, ... mean: in --label-column, or else a model's."
        ),
    ] = None,
    columns: o.ColumnNames = None,
    quoting: o.Quoting = None,
    encoding: o.Encoding = None,
    source_encoding: Annotated[
        str | None, Option(metavar="NAME", help="The encoding of --source, if it is not UTF-8.")
    ] = None,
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
    settings |= o.given(
        question=question,
        threshold=threshold,
        columns=columns,
        quoting=quoting,
        encoding=encoding,
        source_encoding=source_encoding,
        sheet=sheet,
        skip_bad=skip_bad or None,
        answer_column=answer_column,
        source_column=source_column,
        id_column=id_column,
        question_column=question_column,
        label_column=label_column,
        spans_column=spans_column,
        label_map=label_map,
        labels=labels,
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
            baseline=baseline,
            fail_if_worse=fail_if_worse,
            replace=replace,
            as_name=as_name,
            **settings,
        ),
        partial(_print_rates if file else _print_claims, form=form),
    )


def _print_claims(claims: Result, form: Format) -> None:
    supported = sum(row["label"] == "supported" for row in claims)
    total = f"Supported: {supported} of {len(claims)}." if claims else "The answer asserts nothing."
    if passed := len(cast("Verified", claims).passed_over):
        total += f" Passed over, and not checked: {passed}."
    if form is Format.table:
        for row in claims:
            _print_claim(row)
        echo(f"\n{total}" if claims else total)
    elif form.is_data:
        print_result(claims, form)
        say(total)
    else:
        print_rows(["claim", "label", "score", "reason"], claims, form)
        print_notes(["", total], form)


def _print_claim(row: Row) -> None:
    text, start = row["claim"], row["start_offset"]
    for span in reversed(row["spans"]):
        first, last = span["start_offset"] - start, span["end_offset"] - start
        text = f"{text[:first]}[{text[first:last]}]{text[last:]}"
    echo(f"{(row['label'] or 'no verdict').replace('_', ' '):<14}{' '.join(text.split())}")
    for reason in dict.fromkeys([span["reason"] for span in row["spans"]] or [row["reason"]]):
        if reason:
            echo(f"{'':<14}- {reason}")
    for quote in json.loads(row["quotes"]) if row["spans"] else ():
        rest = " …" * (len(quote["text"]) > _MOST_CHARACTERS)
        echo(f"{'':<14}{', '.join(quote['documents'])}: {quote['text'][:_MOST_CHARACTERS]}{rest}")


def _print_rates(rows: Result, form: Format) -> None:
    if form.is_data:
        print_result(rows, form)
        return
    is_tested = "paired" in rows.columns
    hidden = {
        "unsupported",
        "faithful_low",
        "faithful_high",
        "p_value",
        *(_MARKS if is_tested else ()),
    }
    print_rows([name for name in rows.columns if name not in hidden], rows, form)
    notes = [
        "The labels are shares of the claims; faithful is the share of the n answers whose every",
        "claim is supported. passed_over counts the sentences that were not checked.",
        "The difference from the baseline is in faithful, on the paired questions."
        if is_tested
        else "The rest count marks, which the view unsupported_spans lists.",
    ]
    print_notes(["", *(notes if form is Format.table else [" ".join(notes)])], form)
