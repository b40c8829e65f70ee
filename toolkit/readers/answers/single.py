"""One answer, with sources that are files, folders or values in Python."""

import logging
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from toolkit.errors import ToolkitError, UsageError
from toolkit.readers import chunks, documents, folders, formats, markup, sources, streams
from toolkit.readers.answers.answer import Answer
from toolkit.readers.chunks import Document
from toolkit.readers.formats.json_values import BARE_VALUE
from toolkit.readers.records import Reading, Unreadable, cell_text

log = logging.getLogger(__name__)

_FILE_NAME = re.compile(r"\S+(?:\.(?:txt|md|rst|jsonl?|gz|html?|pdf|docx|[ct]sv|xlsx)|/)")
_DELIMITED = (".csv", ".tsv")


def one(
    answer: object,
    source: object,
    question: str | None,
    reading: Reading,
    source_encoding: str | None = None,
) -> Answer:
    """An answer with its sources. The reading's encoding is the answer's, if that is a file."""
    answer = _text_or_path(answer)
    if not isinstance(answer, str | Path) or not isinstance(question, str | None):
        raise UsageError("Give the answer as a string or a Path, and the question as a string.")
    if isinstance(answer, Path):
        name, text = sources.storable(answer.name), documents.text_of(answer, reading)
        reading = replace(reading, encoding=source_encoding)
    else:
        name, text = "answer", answer
        reading = replace(reading, encoding=source_encoding or reading.encoding)
    try:
        with formats.faults_of(source):
            found = tuple(_documents(source, answer, reading))
        return Answer(name, text, found, cell_text(question) or None)
    except ValueError as problem:
        remedy = (
            "Check it in parts" if "limit" in str(problem) else "Check that it is the right one"
        )
        raise ToolkitError(f"Cannot verify: {problem}. {remedy}.") from None


def _text_or_path(given: object) -> object:
    if isinstance(given, str) and _FILE_NAME.fullmatch(given):
        raise UsageError(f"A string is the text itself. To read a file, give Path({given!r}).")
    return Path(given).expanduser() if isinstance(given, os.PathLike) else given


def _documents(source: object, answer: str | Path, reading: Reading) -> Iterator[Document]:
    parts = [_text_or_path(part) for part in chunks.parts(source)]
    files = _Files(answer, [part for part in parts if isinstance(part, Path)], reading)
    for number, part in enumerate(parts, 1):
        if isinstance(part, Path):
            yield from files.documents(part)
        elif found := chunks.document(part, f"source {number}"):
            yield found


class _Files:
    """Reads each file once, and never the answer's own."""

    def __init__(self, answer: str | Path, given: Sequence[Path], reading: Reading) -> None:
        self._own = _identity(answer) if isinstance(answer, Path) else None
        self._given, self._reading = given, replace(reading, rows_in=chunks.parts)
        self._done: set[object] = set()

    def documents(self, path: Path) -> Iterator[Document]:
        """Those of a file or a folder."""
        if not path.exists():
            raise ToolkitError(f"There is no file or folder {path}. Check --source.")
        if _identity(path) == self._own:
            raise UsageError(f"{path} is the answer, and cannot be its own source. Leave it out.")
        has_namesake = any(each.name == path.name and each != path for each in self._given)
        base = path if has_namesake else Path(path.name)
        has_text = False
        for file in folders.files_in(path) if path.is_dir() else [path]:
            if (identity := _identity(file)) == self._own:
                log.info("Left out %s, which is the answer itself.", file)
                continue
            found = self._read(file, sources.storable((base / file.relative_to(path)).as_posix()))
            has_text = has_text or bool(found) or _is_table(file)  # which may be an empty retrieval
            if identity not in self._done:
                self._done.add(identity)
                yield from found
        if not has_text:
            raise ToolkitError(f"{path} holds no text. Check --source.")

    def _read(self, file: Path, name: str) -> list[Document]:
        try:
            with formats.faults_of(file):
                return (
                    _rows(file, name, self._reading)
                    if _is_table(file)
                    else _whole(file, name, self._reading)
                )
        except ToolkitError as error:
            raise ToolkitError(str(error).replace(" --encoding", " --source-encoding")) from error


def _identity(file: Path) -> object:
    """What stays the same under another name or a link."""
    return (file.stat().st_dev, file.stat().st_ino) if file.exists() else file


def _is_table(file: Path) -> bool:
    return folders.suffix(file) in (*documents.TABLE_SUFFIXES, *_DELIMITED)


def _whole(file: Path, name: str, reading: Reading) -> list[Document]:
    text, title = documents.seen_in(file, reading)
    if folders.suffix(file) == ".md":
        text = markup.seen(text).text
    return [Document(name, text, title)] if text.strip() else []


def _rows(file: Path, name: str, reading: Reading) -> list[Document]:
    with streams.opened(file) as stream:
        documents.check_encoding(stream, reading.encoding)
    kind = folders.suffix(file)
    rows = []

    def is_header(cells: Sequence[str]) -> bool:
        return kind in _DELIMITED and sum(map(bool, cells)) > 1

    reading = replace(reading, may_lack_header=kind == ".xlsx")
    with formats.open_table(file, reading, is_header) as table:
        if "passed over" in table.format:
            log.warning("Read %s as %s.", file, table.format)
        for record in table.records:
            if record.problem:
                raise Unreadable(
                    f"has a bad {table.unit} {record.line}: {record.problem}. Mend it."
                )
            rows.append(record.fields)
    if kind == ".xlsx":
        return [Document(name, markup.table([[*map(cell_text, row.values())] for row in rows]))]
    parts = [row[BARE_VALUE] if [*row] == [BARE_VALUE] else row for row in rows]
    found = (
        chunks.document(part, f"{name}:{n}" if parts[1:] else name)
        for n, part in enumerate(parts, 1)
    )
    return list(filter(None, found))
