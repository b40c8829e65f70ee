"""Answers with the sources that they are to rest on: one in files, or a table of many."""

import ast
import json
import logging
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from toolkit.errors import ToolkitError, UsageError
from toolkit.readers import documents, formats, sources, values
from toolkit.readers.columns import Columns
from toolkit.readers.records import (
    Reading,
    Record,
    Unreadable,
    cell_text,
    counted,
    simplified,
    whole_number_text,
)

log = logging.getLogger(__name__)

LONGEST_ANSWER, LONGEST_SOURCE = 100_000, 1_000_000
# Each role's names, the likeliest first.
_COLUMNS = {
    # Beside a generated one, `answer` or `summary` is the reference.
    "answer": "actualoutput generatedanswer generatedsummary generatedtext generation modelanswer "
    "modelsummary modeloutput modelresponse predictedanswer predictedsummary prediction decoded "
    "completion response answer output summary claim",
    "source": "retrievedcontexts retrievalcontext contexts context sourcedocuments sourcedocument "
    "sourcetext sourcedoc sourcearticle article documents document docs doc passages passage "
    "grounding knowledge evidence sources source sourceinfo text",
    "id": "id answerid uid uuid idx index",
}
_TEXT_FIELDS = ("text", "content", "pagecontent", "contents", "body", "passages", "passage")
_FILE_NAME = re.compile(r"\S+(?:\.(?:txt|md|rst|jsonl?|gz)|/)")
_LIST = re.compile(r"""\s*\[\s*(?:[{"']|\]\s*$)""")
# A quoted string, and the space where NumPy leaves out a comma.
_QUOTED = re.compile(r"""('(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")(\s+(?=['"]))?""")
_WORD = re.compile(r"\w")


@dataclass(frozen=True)
class Document:
    """A part of a source, as a reader sees it: plain text, light Markdown, or a record's JSON."""

    name: str
    text: str
    title: str | None = None


@dataclass(frozen=True)
class Answer:
    """A text to check, exactly as given. `meta` has its other fields as JSON."""

    id: str
    text: str
    documents: tuple[Document, ...]
    question: str | None = None
    gold: str | None = None
    spans: tuple[tuple[int, int], ...] | None = None
    meta: str = "{}"

    def __post_init__(self) -> None:
        _check("answer", self.text, LONGEST_ANSWER)


def _check(role: str, text: str, longest: int) -> None:
    if not _WORD.search(text):
        raise ValueError(f"the {role} is empty, or has no word")
    if not values.is_unicode(text):
        raise ValueError(f"the {role} is not valid Unicode")
    if len(text) > longest:
        raise ValueError(f"the {role} has {len(text):,} characters, and the limit is {longest:,}")


def asked(
    answer: object, source: Any, table: object, of_sets: Mapping[str, Any], options: dict[str, Any]
) -> tuple[str, list[Answer]]:
    """The answers that a call names, with their name. `of_sets` are options only for a table."""
    chosen = {role: options.pop(f"{role}_column", None) for role in _COLUMNS}
    reading = sources.reading_from(options)
    if table is not None and answer is None and source is None:
        if (name := of_sets["name"]) is not None and not name.strip():
            raise UsageError("--name is blank. Give the set a name.")
        if isinstance(table, Path) and str(table) != "-" and not table.exists():
            raise ToolkitError(f"There is no file {table}. Check --file.")
        own = sources.name_of(table) if isinstance(table, Path) else "data"
        return name or own, many(table, reading, chosen)
    if table is not None or answer is None or source is None:
        raise UsageError("Give either ANSWER --source PATH, or --file with a table of both.")
    for_tables = {**of_sets, **{f"{role}-column": name for role, name in chosen.items()}, **options}
    if unused := [name for name, value in for_tables.items() if value and name != "encoding"]:
        raise UsageError(f"--{unused[0].replace('_', '-')} goes with --file. Leave it out.")
    is_several = isinstance(source, Iterable) and not isinstance(source, str | bytes)
    given = map(_text_or_path, source if is_several else [source])
    found = one(_text_or_path(answer), given, None, reading)
    return found.id, [found]


def _text_or_path(given: object) -> str | Path:
    if isinstance(given, os.PathLike):
        return Path(given).expanduser()
    if not isinstance(given, str):
        raise UsageError(f"Cannot verify a {type(given).__name__}. Give a string or a Path.")
    if _FILE_NAME.fullmatch(given):
        raise UsageError(f"A string is the text itself. To read a file, give Path({given!r}).")
    return given


def one(
    answer: Path | str, given: Iterable[Path | str], question: str | None, reading: Reading
) -> Answer:
    """An answer with its sources."""
    name = sources.storable(answer.name) if isinstance(answer, Path) else "answer"
    text = documents.text_of(answer, reading) if isinstance(answer, Path) else answer
    found = [each for n, one in enumerate(given, 1) for each in _documents(one, n, reading)]
    try:
        return Answer(name, text, tuple(Document(*each) for each in found), question)
    except ValueError as problem:
        remedy = (
            "Check it in parts" if "limit" in str(problem) else "Check that it is the right one"
        )
        raise ToolkitError(f"Cannot verify: {problem}. {remedy}.") from None


def _documents(given: Path | str, number: int, reading: Reading) -> Iterator[tuple[str, str]]:
    if isinstance(given, str):
        yield f"source {number}", given
        return
    for name, text in documents.read(given, None, reading, option="--source"):
        yield (f"{given.name}/{name}" if given.is_dir() else name), text


def many(given: object, reading: Reading, chosen: Mapping[str, str | None]) -> list[Answer]:
    """The rows of a file, or of data in memory. `chosen` names the columns of some roles."""
    columns = Columns(_COLUMNS, chosen, required=("source", "answer"))
    found: dict[str, Answer] = {}
    known: dict[object, tuple[Document, ...]] = {}
    names: dict[str, None] = {}
    faults = []
    with formats.open_table(given, reading, columns.is_header) as table:
        for position, record in enumerate(table.records, 1):
            names |= dict.fromkeys(record.fields)
            try:
                answer = _answer(record, position, columns, known)
                if found.setdefault(answer.id, answer) is not answer:
                    raise ValueError(
                        f"the id {answer.id!r} is taken (--id-column none numbers them)"
                    )
            except ValueError as problem:
                faults.append(f"{table.unit} {record.line}: {problem}")
        if not names and not faults:
            raise Unreadable("holds no rows. Check that it is the right file.")
        if not found:
            columns.of(names)  # a source column that is empty throughout is still there
        columns.require_found(list(names))
        if faults and not (reading.skip_bad and found):
            listed = "".join(f"\n  {each}" for each in faults[:5])
            remedy = "Mend them, or give --skip-bad to check the rest." if found else "Mend them."
            raise Unreadable(f"has {counted(len(faults), 'bad row')}:{listed}\n{remedy}")
    if faults:
        log.warning("Passed over %s, the first at %s.", counted(len(faults), "bad row"), faults[0])
    for role in columns.required:
        rivals = [n for n in names if simplified(n) in _COLUMNS[role].split()]
        if not chosen[role] and len(rivals) > 1:
            log.warning(
                "Warning: of %s, the %s is read from %r. Choose with --%s-column.",
                *(" and ".join(map(repr, rivals)), role, columns.found[role], role),
            )
    log.info("Read %s, with %s.", counted(len(found), "answer"), _layout(columns.found))
    return list(found.values())


def _layout(found: Mapping[str, str]) -> str:
    return ", ".join(f"the {role} in {name!r}" for role, name in found.items())


def _answer(
    record: Record, position: int, columns: Columns, known: dict[object, tuple[Document, ...]]
) -> Answer:
    sourcing = _COLUMNS["source"].split()  # some tools write each of these, most of them null
    fields = {
        name: value
        for name, value in columns.with_paths(record.fields).items()
        if cell_text(value) or simplified(name) not in sourcing
    }
    layout = columns.of(fields)
    if problem := record.problem_in(layout.values()):
        raise ValueError(problem)
    text, given, key = (fields.get(layout.get(role, "")) for role in ("answer", "source", "id"))
    if isinstance(text, list | tuple) and all(isinstance(each, str) for each in text):
        text = " ".join(text)
    if isinstance(text, list | tuple | Mapping | bytes):
        raise ValueError(
            "the answer is not text (--answer-column takes a path, such as NAME.0.text)"
        )
    source = tuple(Document(f"source {n}", each) for n, each in enumerate(_texts(given), 1))
    return Answer(
        whole_number_text(key) or str(position),
        text if isinstance(text, str) else cell_text(text),
        known.setdefault(source, source),
        meta=values.meta(record.fields, layout),
    )


def _texts(given: object) -> Iterator[str]:
    """One text or a list, of strings or of records that have one."""
    if isinstance(given, str) and _LIST.match(given):
        given = _in_cell(given)
    if isinstance(given, list | tuple):
        for each in given:
            yield from _texts(each)
    elif isinstance(given, Mapping):
        fields = {simplified(str(name)): value for name, value in given.items()}
        if not (names := [name for name in _TEXT_FIELDS if name in fields]):
            raise ValueError("the source is a record with no text (--source-column takes a path)")
        yield from _texts(fields[names[0]])
    elif text := cell_text(given):
        yield text


def _in_cell(cell: str) -> object:
    """A list as JSON, Python or NumPy prints it; or else the cell itself."""
    with suppress(ValueError, RecursionError):
        return json.loads(cell)
    with suppress(ValueError, SyntaxError, RecursionError, TypeError):
        return ast.literal_eval(_QUOTED.sub(lambda m: m[1] + "," * bool(m[2]), cell.strip()))
    return cell
