"""From a path or standard input to bytes that can be read twice, and from bytes to text."""

import codecs
import gzip
import io
import re
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, TextIO

from toolkit.readers.records import LONGEST_RECORD, Unreadable, too_long

_CHUNK = 1 << 20
_MOST_EXPANSION = 200  # times the size as stored, once past _ALWAYS_ALLOWED
_ALWAYS_ALLOWED = 32 << 20
_ROWS_ALWAYS_ALLOWED = 1_000_000
_BRACKET = 32  # bytes, as a list or object of JSON takes far more memory than characters
_MOST_PIPED = 512 << 20
_MOST_PIPED_LINES = 10_000_000
_LONGEST_LINE = 4 * LONGEST_RECORD  # bytes
_REMEDY = (
    "Save it as UTF-8, or name its encoding with --encoding: Excel's plain CSV is usually "
    "cp1252, and its Unicode text utf-16."
)


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    """A file's content, unpacked if it is gzip. The path `-` is standard input."""
    with measured(path) as (stream, _):
        yield stream


@contextmanager
def measured(path: Path) -> Iterator[tuple[IO[bytes], int]]:
    """As `opened`, with the size of the file as it is stored."""
    if str(path) == "-" and sys.stdin is None:
        raise Unreadable("is closed. Give a file, or pipe one in.")
    with ExitStack() as stack:
        stream: IO[bytes] = (
            sys.stdin.buffer if str(path) == "-" else stack.enter_context(path.open("rb"))
        )
        if str(path) == "-" or not path.is_file():
            stream = stack.enter_context(_spooled(stream))
        stored = size(stream)
        if head(stream, 2) == b"\x1f\x8b":
            try:
                stream = stack.enter_context(_spooled(gzip.GzipFile(fileobj=stream), stored))
            except (EOFError, zlib.error, gzip.BadGzipFile) as error:
                raise Unreadable(f"is damaged gzip ({error}). Fetch or pack it again.") from error
        yield stream, stored


def head(stream: IO[bytes], count: int) -> bytes:
    """A stream's first bytes. It is left at its start."""
    stream.seek(0)
    start = stream.read(count)
    stream.seek(0)
    return start


def size(stream: IO[bytes]) -> int:
    """A stream's length. It is left at its start."""
    length = stream.seek(0, io.SEEK_END)
    stream.seek(0)
    return length


def check_expansion(stored: int, unpacked: int = 0, rows: int = 0) -> None:
    """Refuse a file that stands for far more than its `stored` bytes."""
    if unpacked > max(_ALWAYS_ALLOWED, _MOST_EXPANSION * stored):
        excess = f"{_MOST_EXPANSION} times its size"
    elif rows > max(_ROWS_ALWAYS_ALLOWED, 2 * stored):
        excess = f"{_ROWS_ALWAYS_ALLOWED:,} rows or cells, and two for each of its bytes"
    else:
        return
    raise Unreadable(
        f"expands to over {excess}, the limit. "
        "If it is sound, unpack it or save it as JSON Lines, and load that."
    )


@contextmanager
def as_text(
    stream: IO[bytes], encoding: str | None = None, has_option: bool = True
) -> Iterator[TextIO]:
    """The stream as text from its start, with its line endings as they are."""
    stream.seek(0)
    try:
        name = codecs.lookup(encoding or "utf-8").name
        text = io.TextIOWrapper(stream, "utf-8-sig" if name == "utf-8" else name, newline="")
    except LookupError:
        raise Unreadable(
            f"cannot be read as {encoding!r}. Give --encoding one such as cp1252."
        ) from None
    try:
        if "\0" in text.read(4):  # UTF-16 without its mark is often valid UTF-8
            raise UnicodeError
        text.seek(0)
        yield text
    except UnicodeError as error:
        remedy = _REMEDY if has_option else "Save it as UTF-8."
        raise Unreadable(f"is not {encoding or 'UTF-8'} text{_place(error)}. {remedy}") from error
    finally:
        if not stream.closed:
            text.detach()


def lines(text: TextIO) -> Iterator[tuple[int, str]]:
    """Numbered lines from the start, none of them endless."""
    text.seek(0)
    number = 0
    while line := text.readline(LONGEST_RECORD + 1):
        number += 1
        if len(line) > LONGEST_RECORD:
            raise too_long("a line", number)
        yield number, line


def _place(error: UnicodeError) -> str:
    if not isinstance(error, UnicodeDecodeError):
        return ""
    return f" at {str(error.object[max(error.start - 20, 0) : error.end + 10])[1:]}"


def _check_piped(length: int, line_count: int) -> None:
    if length > _MOST_PIPED or line_count > _MOST_PIPED_LINES:
        raise Unreadable(
            f"has over {_MOST_PIPED >> 20} MiB or {_MOST_PIPED_LINES:,} lines, the limit for "
            "a pipe. Save it as a file, and give its path."
        )


@contextmanager
def _spooled(source: IO[bytes] | gzip.GzipFile, stored: int | None = None) -> Iterator[IO[bytes]]:
    """A copy on disk of a pipe, or of what `stored` bytes unpack to."""
    with tempfile.TemporaryFile() as copy:
        line, unbroken, brackets, may_be_one_line = 1, 0, 0, False
        while chunk := source.read(_CHUNK):
            if not copy.tell():
                may_be_one_line = bool(re.match(rb"\W{0,200}[\[{<]|PAR1|PK|\x93NUMPY", chunk))
            copy.write(chunk)
            breaks = chunk.count(b"\n") or chunk.count(b"\r")
            line, unbroken = line + breaks, 0 if breaks else unbroken + len(chunk)
            if stored is None:
                _check_piped(copy.tell(), line - 1)
            else:
                brackets += chunk.count(b"[") + chunk.count(b"{")
                check_expansion(stored, copy.tell() + _BRACKET * brackets, line - 1)
            if unbroken > _LONGEST_LINE and not may_be_one_line:
                raise too_long("a line", line)
        yield copy
