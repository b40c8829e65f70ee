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
from functools import partial
from pathlib import Path
from typing import IO, TextIO

from toolkit.readers.records import LONGEST_RECORD, Unreadable, too_long

_CHUNK = 1 << 20
_MOST_EXPANSION = 200  # times the packed size, once past _ALWAYS_ALLOWED
_ALWAYS_ALLOWED = 32 << 20
_LONGEST_LINE = 4 * LONGEST_RECORD  # bytes
_LONGEST_DOCUMENT_LINE = 512 << 20  # a JSON array or XML may well be one line
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    """A file's content, unpacked if it is gzip. The path `-` is standard input."""
    with ExitStack() as stack:
        stream: IO[bytes] = (
            sys.stdin.buffer if str(path) == "-" else stack.enter_context(path.open("rb"))
        )
        if str(path) == "-" or not path.is_file():
            stream = stack.enter_context(_spooled(stream))
        if head(stream, 2) == b"\x1f\x8b":
            try:
                stream = stack.enter_context(_spooled(gzip.GzipFile(fileobj=stream), size(stream)))
            except (EOFError, zlib.error, gzip.BadGzipFile) as error:
                raise Unreadable(f"is damaged gzip ({error}). Fetch or pack it again.") from error
        yield stream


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


def check_expansion(unpacked: int, packed: int) -> None:
    """Refuse a compressed file that balloons."""
    if unpacked > max(_ALWAYS_ALLOWED, _MOST_EXPANSION * packed):
        raise Unreadable(
            f"unpacks to over {_MOST_EXPANSION} times its size, the limit for a compressed file. "
            "If it is sound, unpack it or save it as JSON Lines, and load that."
        )


def encoding_of(stream: IO[bytes]) -> str:
    """By a byte-order mark, NULs or an XML declaration; else UTF-8 if it fits, or Windows-1252."""
    start = head(stream, 200)
    for mark, name in _MARKS.items():
        if start.startswith(mark):
            return name
    if re.match(rb"([^\0]\0){2}|(\0[^\0]){2}", start):
        return "utf-16-le" if start[0] else "utf-16-be"
    declared = re.match(rb"""\s*<\?xml[^>]*encoding=["']([\w.-]+)""", start)
    if declared and not re.match(rb"(?i)utf|(us-)?ascii", declared[1]):
        return declared[1].decode()
    return _utf8_or_windows(stream)


def _utf8_or_windows(stream: IO[bytes]) -> str:
    line, first_stray, has_utf8 = 1, None, False
    chunks = iter(partial(stream.read, _CHUNK), b"")
    for text in codecs.iterdecode(chunks, "utf-8", "surrogateescape"):
        if not text.isascii():
            has_utf8 = has_utf8 or bool(re.search("[^\0-\x7f\udc80-\udcff]", text))
            if first_stray is None and (stray := re.search("[\udc80-\udcff]", text)):
                first_stray = line + text.count("\n", 0, stray.start())
        line += text.count("\n")
    if first_stray and has_utf8:
        raise Unreadable(
            f"is partly UTF-8, but line {first_stray} is not. Mend that line, or name the "
            "file's encoding with --encoding."
        )
    return "cp1252" if first_stray else "utf-8"


@contextmanager
def as_text(stream: IO[bytes], encoding: str) -> Iterator[TextIO]:
    """The stream as text from its start, with its line endings as they are."""
    stream.seek(0)
    try:
        is_utf8 = codecs.lookup(encoding).name == "utf-8"
        text = io.TextIOWrapper(stream, "utf-8-sig" if is_utf8 else encoding, newline="")
    except LookupError:
        raise Unreadable(
            f"cannot be read as {encoding!r}. Give --encoding one such as utf-8."
        ) from None
    try:
        yield text
    except UnicodeError as error:
        raise Unreadable(f"is not {encoding} text. Name its encoding with --encoding.") from error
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


@contextmanager
def _spooled(source: IO[bytes] | gzip.GzipFile, packed: int | None = None) -> Iterator[IO[bytes]]:
    with tempfile.TemporaryFile() as copy:
        line, unbroken, longest = 1, 0, _LONGEST_LINE
        while chunk := source.read(_CHUNK):
            if not copy.tell() and re.match(rb"[^\w{]*[\[<]", chunk):
                longest = _LONGEST_DOCUMENT_LINE
            copy.write(chunk)
            if packed is not None:
                check_expansion(copy.tell(), packed)
            line += chunk.count(b"\n")
            unbroken = 0 if b"\n" in chunk or b"\r" in chunk else unbroken + len(chunk)
            if unbroken > longest:
                raise too_long("a line", line)
        yield copy
