"""Documents: a text, HTML, PDF or Word file, a folder of them, or a table with one to a row."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from toolkit import fingerprints
from toolkit.errors import ToolkitError
from toolkit.readers import folders, formats, markup, office, streams
from toolkit.readers.records import Reading, Unreadable, simplified, whole_number_text

TABLE_SUFFIXES = (".jsonl", ".ndjson", ".json", ".parquet", ".xlsx")
_PAGE_SUFFIXES = (".html", ".htm", ".xhtml")
# Office files that are old or encrypted, RTF, and pictures.
_FOREIGN = (b"\xd0\xcf\x11\xe0", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*")
_TEXT_FIELDS = ("text", "content", "contents", "body", "document", "passage")
_ID_FIELDS = ("id", "docid", "documentid", "uid")
_NAME_FIELDS = ("url", "title")  # stand in for an id, but the passages of one page share them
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
            if folders.suffix(file) in TABLE_SUFFIXES:
                yield from _rows(file, f"{place}:" if self.path.is_dir() else "", self.reading)
            else:
                yield _encodable(place), seen_in(file, self.reading).text


def read(path: Path, name: str | None, reading: Reading) -> Documents:
    """Check a corpus, and fingerprint it."""
    if not path.exists():
        raise ToolkitError(f"There is no file or folder {path}. Check --corpus.")
    files = folders.files_in(path) if path.is_dir() else [path]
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
        raise ToolkitError(f"{path} holds no text. Check that it is the right corpus.")
    return Documents(name, path, files, reading, digest.hexdigest()[: fingerprints.LENGTH])


def text_of(file: Path, reading: Reading, longest: int = _LONGEST_DOCUMENT) -> str:
    """A whole text file, with its line endings as they are; or the text of a PDF or Word file."""
    with formats.faults_of(file), streams.opened(file) as stream:
        if streams.head(stream, 8).startswith(_FOREIGN):
            raise Unreadable(
                "is a picture, or in a format that is not read. Save its text as .txt or .docx."
            )
        if (content := office.text_of(stream, str(file))) is None:
            check_encoding(stream, reading.encoding)
            with streams.as_text(stream, reading.encoding, reading.has_options) as text:
                content = text.read(longest + 1)
        if "\0" in content:
            raise Unreadable("is not text. Convert it to a text file.")
        if len(content) > longest:
            raise Unreadable(f"has over {longest:,} characters, the limit. Split it into files.")
        return content


def seen_in(file: Path, reading: Reading) -> markup.Seen:
    """As `text_of`, but of a page only what a reader sees."""
    text = text_of(file, reading)
    if folders.suffix(file) not in _PAGE_SUFFIXES and not markup.is_page(text):
        return markup.Seen(text)
    with formats.faults_of(file):
        if not (page := markup.page(text)).text and text.strip():
            raise Unreadable("shows no text without its scripts. Save it from a browser.")
        return page


def check_encoding(stream: IO[bytes], encoding: str | None) -> None:
    """Refuse UTF-8 that an encoding meant for another file would garble."""
    if encoding is None:
        return
    content = streams.head(stream, min(streams.size(stream), _LONGEST_DOCUMENT))
    with suppress(UnicodeError, LookupError):  # reading it will say what is wrong
        plain = content.decode("utf-8-sig")
        if "\0" not in plain and plain != content.decode(encoding).removeprefix("\ufeff"):
            raise Unreadable(
                f"is UTF-8 text, which {encoding} would garble. "
                "Leave out --encoding, and save as UTF-8 any other file that needs it."
            )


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
            yield _encodable(prefix + document), markup.seen(_encodable(text)).text


def _first_of(fields: Mapping[str, object], names: Iterable[str]) -> str | None:
    return next(filter(None, (whole_number_text(fields.get(name)) for name in names)), None)


def _encodable(text: str) -> str:
    """With one character for each lone surrogate, so that offsets hold."""
    return text.encode(errors="replace").decode()
