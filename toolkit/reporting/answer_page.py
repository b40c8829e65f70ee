"""Checked answers as a page that needs no other file, and no script."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path

from toolkit import outputs
from toolkit.db.gateway import Database
from toolkit.reporting.pages import environment
from toolkit.result import Row

_ANSWERS = """
    select system, answer_id, answer, claims, unsupported from checked_answers
    where list_contains($1, system) and dataset = $2
    order by position, list_position($1, system)
"""


def write(
    db: Database, path: Path, systems: Sequence[str], dataset: str, by: Mapping[str, Sequence[str]]
) -> None:
    """Write the page."""
    rows = db.table(
        "from claims where list_contains(?, system) and dataset = ? order by all",
        list(systems),
        dataset,
    ).to_pylist()
    claims = {
        key: [_drawn(row) for row in own]
        for key, own in groupby(rows, lambda row: (row["system"], row["answer_id"]))
    }
    answers = db.table(_ANSWERS, list(systems), dataset).to_pylist()
    for answer in answers:
        own = claims.get((answer["system"], answer["answer_id"]), [])
        answer["pieces"] = list(_pieces(answer["answer"], own))
    page = environment().get_template("answers.html").render(title=dataset, answers=answers)
    outputs.write(outputs.PAGE, path.parent, {path.name: page})


def _drawn(claim: Row) -> Row:
    matches: list[Row] = []
    return claim | {
        "pieces": list(_pieces(claim["claim"], claim["spans"], claim["start_offset"])),
        "passage_pieces": list(_pieces(claim["passage"] or "", matches)),
    }


def _pieces(text: str, spans: Sequence[Row], base: int = 0) -> Iterator[tuple[str, Row | None]]:
    """The text in order, with the span that each piece is, if it is one."""
    done = 0
    for span in spans:
        start, end = span["start_offset"] - base, span["end_offset"] - base
        yield text[done:start], None
        yield text[start:end], span
        done = end
    yield text[done:], None
