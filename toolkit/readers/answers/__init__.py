"""Answers with the sources that they are to rest on: one in files, or a table of many."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from toolkit.errors import ToolkitError, UsageError
from toolkit.readers import sources
from toolkit.readers.answers.answer import LONGEST_ANSWER, LONGEST_SOURCE, Answer
from toolkit.readers.answers.sets import many
from toolkit.readers.answers.single import one
from toolkit.readers.chunks import Document

__all__ = [
    "LONGEST_ANSWER",
    "LONGEST_SOURCE",
    "ROLES",
    "Answer",
    "Document",
    "asked",
    "many",
    "one",
]

ROLES = ("answer", "source", "id", "question", "label", "spans")
_FOR_BOTH = ("encoding", "quoting", "sheet")
_FOR_ONE = ("question", "source_encoding")
_FOR_SETS = (*(f"{role}_column" for role in ROLES), "columns", "labels", "label_map", "skip_bad")


def asked(
    answer: object,
    source: object,
    table: object,
    of_sets: Mapping[str, Any],
    options: Mapping[str, Any],
) -> tuple[str, list[Answer]]:
    """The answers that a call names, with their name. `of_sets` are options only for a table."""
    given = {name: value for name, value in options.items() if value is not None}
    if foreign := given.keys() - {*_FOR_BOTH, *_FOR_ONE, *_FOR_SETS}:
        raise UsageError(f"There is no option {min(foreign)!r}. Check its spelling.")
    if table is None and answer is not None and source is not None:
        _refuse({**of_sets, **{name: given.get(name) for name in _FOR_SETS}}, "--file")
        question, encoding = (given.pop(name, None) for name in _FOR_ONE)
        reading = sources.reading_from({name: given.get(name) for name in _FOR_BOTH})
        found = one(answer, source, question, reading, source_encoding=encoding)
        return found.id, [found]
    if table is None or answer is not None or source is not None:
        raise UsageError("Give either ANSWER --source PATH, or --file with a table of both.")
    _refuse({name: given.pop(name, None) for name in _FOR_ONE}, "one ANSWER, not with --file")
    if (name := of_sets.get("name")) is not None and not name.strip():
        raise UsageError("--name is blank. Give the set a name.")
    if isinstance(table, Path) and str(table) != "-" and not table.exists():
        raise ToolkitError(f"There is no file {table}. Check --file.")
    chosen = {role: given.pop(f"{role}_column", None) for role in ROLES}
    own = sources.name_of(table) if isinstance(table, Path) else "data"
    return name or own, many(table, sources.reading_from(given), chosen)


def _refuse(options: Mapping[str, object], use: str) -> None:
    if unused := [name for name, value in options.items() if value]:
        raise UsageError(f"--{unused[0].replace('_', '-')} goes with {use}. Leave it out.")
