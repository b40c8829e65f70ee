"""The command that keeps corrections and notes."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from toolkit.cli import options as o
from toolkit.cli.options import Format
from toolkit.cli.output import print_result, print_rows
from toolkit.errors import UsageError

commands = Typer()

_LONGEST_SHOWN = 500  # characters of a text in a table


@commands.command(short_help="Correct a gold label, or keep a note on a pair.")
def annotate(
    dataset: Annotated[str, Argument(help="The dataset's name.")],
    pair_id: Annotated[str | None, Argument(help="The pair's id.")] = None,
    gold: Annotated[str | None, Option(metavar="LABEL", help="The right label.")] = None,
    note: Annotated[str | None, Option(metavar="TEXT", help="A note.")] = None,
    spans: Annotated[
        list[str] | None,
        Option("--span", metavar="START:END", help="Unsupported words of an answer; repeatable."),
    ] = None,
    file: Annotated[
        Path | None, Option(help="Many of them, with the columns pair_id, gold and note.")
    ] = None,
    remove: Annotated[bool, Option("--remove", help="Delete the pair's annotation.")] = False,
    insist: Annotated[
        bool, Option("--insist", help="Let a file bring back what was withdrawn.")
    ] = False,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Correct a gold label, or keep a note on a pair. Given only a dataset, list them."""
    kept = o.workspace(db).annotate(
        dataset,
        pair_id,
        gold=gold,
        note=note,
        spans=[_offsets(each) for each in spans if each] if spans else None,
        file=file,
        remove=remove,
        insist=insist,
    )
    if form.is_data:
        print_result(kept, form)
        return
    hidden = {
        "spans": not any(row["spans"] for row in kept),
        "text": any(len(row["text"]) > _LONGEST_SHOWN for row in kept),
    }
    print_rows([name for name in kept.columns if not hidden.get(name)], kept, form)


def _offsets(span: str) -> tuple[int, int]:
    if not (ends := re.fullmatch(r"([0-9]{1,9})[:-]([0-9]{1,9})", span.strip())):
        raise UsageError(f"--span is {span!r}. Give two offsets in characters, as in --span 0:12.")
    return int(ends[1]), int(ends[2])
