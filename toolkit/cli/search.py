"""The `search` command."""

from itertools import groupby
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from toolkit.cli import options as o
from toolkit.cli import settings as s
from toolkit.cli.options import Format
from toolkit.cli.output import echo, print_result
from toolkit.cli.terminal import say
from toolkit.result import Row

commands = Typer()

_REASONS = 3


@commands.command()
@s.taking(s.JUDGING)
def search(
    hypothesis: Annotated[str | None, Argument(help="The claim.")] = None,
    file: Annotated[Path | None, Option(help="Check each sentence of this text file.")] = None,
    top: Annotated[int, Option(min=1, metavar="K", help="How many texts for each claim.")] = 5,
    system: Annotated[
        str | None, Option(metavar="NAME", help="The system that judges them. [default: evidence]")
    ] = None,
    within: Annotated[
        list[str] | None,
        Option("--in", metavar="NAME", help="Search only this corpus or dataset; repeatable."),
    ] = None,
    documents: Annotated[
        list[str] | None,
        Option("--document", metavar="ID", help="Search only this document; repeatable."),
    ] = None,
    *,
    settings: s.Given,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Find the stored texts that best support a claim."""
    hits = o.workspace(db).search(
        hypothesis,
        file=file,
        top=top,
        system=system,
        within=within,
        documents=documents,
        **settings,
    )
    if not hits:
        say("No stored text shares a content word with the claim.")
    if form is not Format.table:
        print_result(hits, form)
        return
    for claim, rows in groupby(hits, key=lambda row: row["hypothesis"]):
        echo(f"Claim: {' '.join(claim.split())}")
        for hit in rows:
            _print_hit(hit)
        echo()


def _print_hit(hit: Row) -> None:
    if hit["text"] is None:
        echo("     No stored text shares a content word with it.")
        return
    place = f"{hit['source']}: {hit['document']}"
    if hit["start_offset"] is not None:
        place += f", characters {hit['start_offset']}-{hit['end_offset']}"
    echo(f"{hit['rank']:>3}. {hit['score']:.3f}  {hit['label'] or 'no answer'}  ({place})")
    echo(f"     {' '.join(hit['text'].split())}")
    for each in (hit["evidence"] or {}).get("rationale") or ():
        echo(f"     > {' '.join(each['rationale'].split())}")
    for reason in _against(hit["evidence"] or {})[:_REASONS]:
        echo(f"     - {reason}")


def _against(evidence: Row) -> list[str]:
    """What counts against a hit. Words that several features object to are named once."""
    reasons: dict[str, str] = {}
    for row in evidence.get("contributions") or ():
        if row["words"] and row["contribution"] < 0:
            reasons.setdefault(row["words"], row["reason"])
    return [f"{reason}: {words}" for words, reason in reasons.items()] + [
        f"missing: ({row['label']}, {row['head']}, {row['dependent'] or ''})"
        for row in evidence.get("matches") or ()
        if row["match_type"] == "missing"
    ]
