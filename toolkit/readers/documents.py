"""Plain documents: a text file, a folder of them, or JSON Lines with a document to a line."""

import hashlib
import json
import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from toolkit import fingerprints
from toolkit.errors import ToolkitError
from toolkit.readers import formats, streams
from toolkit.readers.records import Reading, Unreadable, simplified, whole_number_text

log = logging.getLogger(__name__)

_TEXT_SUFFIXES = ("", ".txt", ".text", ".md", ".rst")
_TABLE_SUFFIXES = (".jsonl", ".ndjson", ".json", ".parquet")
_TEXT_FIELDS = ("text", "content", "contents", "body", "document", "passage")
_ID_FIELDS = ("id", "docid", "documentid", "uid")
_NAME_FIELDS = ("url", "title")  # stand in for an id, but the passages of one page share them
_SNIFFED_BYTES = 4096
_LONGEST_DOCUMENT = 50_000_000


@dataclass(frozen=True)
class Documents:
    """A corpus that has been read once to check it. Iterating reads it again, as (id, text)."""

    name: str
    path: Path
    files: list[Path]
    reading: Reading
    data_hash: str = ""

    def __iter__(self) -> Iterator[tuple[str, str]]:
        for file in self.files:
            place = file.relative_to(self.path).as_posix() if self.path.is_dir() else file.name
            if _suffix(file) in _TABLE_SUFFIXES:
                yield from _rows(file, f"{place}:" if self.path.is_dir() else "", self.reading)
            else:
                yield _encodable(place), text_of(file, self.reading)


def read(path: Path, name: str | None, reading: Reading, option: str = "--corpus") -> Documents:
    """Check a corpus, and fingerprint it."""
    if not path.exists():
        raise ToolkitError(f"There is no file or folder {path}. Check {option}.")
    files = _files_in(path) if path.is_dir() else [path]
    base = path.resolve().name.lower()
    name = name or (base if path.is_dir() else Path(base.removesuffix(".gz")).stem)
    digest, seen, has_text = hashlib.sha256(), set(), False
    for document, text in Documents(name, path, files, reading):
        if document in seen:
            raise ToolkitError(
                f"{path} has two documents with the id {document!r}. "
                "Change one, or name another field with --id-column."
            )
        seen.add(document)
        has_text = has_text or bool(text.strip())
        digest.update(json.dumps([document, text]).encode())
    if not has_text:
        raise ToolkitError(f"{path} holds no text. Give {option} .txt, .md or .jsonl files.")
    return Documents(name, path, files, reading, digest.hexdigest()[: fingerprints.LENGTH])


def text_of(file: Path, reading: Reading, longest: int = _LONGEST_DOCUMENT) -> str:
    """A whole text file, with its line endings as they are."""
    with (
        formats.faults_of(file),
        streams.opened(file) as stream,
        streams.as_text(stream, reading.encoding, reading.has_options) as text,
    ):
        content = text.read(longest + 1)
        if "\0" in content:
            raise Unreadable("is not text. Convert it to a text file.")
        if len(content) > longest:
            raise Unreadable(f"has over {longest:,} characters, the limit. Split it into files.")
        return content


def _files_in(folder: Path) -> list[Path]:
    visible = [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file() and not any(part[0] == "." for part in file.relative_to(folder).parts)
    ]
    files = [file for file in visible if _holds_documents(file)]
    if others := sorted({_suffix(file) or file.name for file in set(visible) - set(files)}):
        log.warning(
            "Passed over %d files in %s: %s.", len(visible) - len(files), folder, ", ".join(others)
        )
    return files


def _holds_documents(file: Path) -> bool:
    if file.suffix:
        return _suffix(file) in (*_TEXT_SUFFIXES, *_TABLE_SUFFIXES)
    try:
        with file.open("rb") as stream:
            return b"\0" not in stream.read(_SNIFFED_BYTES)
    except OSError:  # reading it will say what is wrong
        return True


def _rows(file: Path, prefix: str, reading: Reading) -> Iterator[tuple[str, str]]:
    text_fields = [simplified(reading.text_column)] if reading.text_column else _TEXT_FIELDS
    id_fields = [simplified(reading.id_column)] if reading.id_column else _ID_FIELDS
    names: set[str] = set()

    def is_header(cells: Sequence[str]) -> bool:
        return any(simplified(cell) in text_fields for cell in cells)

    with formats.open_table(file, reading, is_header) as table:
        for position, record in enumerate(table.records, 1):
            fields = {simplified(name): value for name, value in record.fields.items()}
            text = next((fields[name] for name in text_fields if name in fields), None)
            if not isinstance(text, str):
                problem = record.problem or "no text field"
                raise Unreadable(
                    f"has no document at {table.unit} {record.line}: {problem}. "
                    "Mend it, or name the field with --text-column."
                )
            document = _first_of(fields, id_fields)
            if not document and reading.id_column:
                raise Unreadable(
                    f"has no {reading.id_column!r} at {table.unit} {record.line}. "
                    "Mend it, or check --id-column."
                )
            if not document:
                name = _first_of(fields, _NAME_FIELDS) or str(position)
                document = f"{name}#{position}" if name in names else name
                names.add(name)
            yield _encodable(prefix + document), _encodable(text)


def _first_of(fields: Mapping[str, object], names: Iterable[str]) -> str | None:
    return next(filter(None, (whole_number_text(fields.get(name)) for name in names)), None)


def _encodable(text: str) -> str:
    """With one character for each lone surrogate, so that offsets hold."""
    return text.encode(errors="replace").decode()


def _suffix(file: Path) -> str:
    return Path(file.name.lower().removesuffix(".gz")).suffix
