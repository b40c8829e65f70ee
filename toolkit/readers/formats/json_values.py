"""JSON Lines, a JSON array, or indented objects one after another."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import TextIO

from toolkit.readers import streams
from toolkit.readers.records import (
    DEEPEST_JSON,
    LONGEST_RECORD,
    Record,
    Table,
    Unreadable,
    too_long,
)

# What a value that is no object is called as a field: a bare label or a list of logits.
BARE_VALUE = "value"

_CHUNK = 1 << 16
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_OPEN_LINE = re.compile(r"\{([^\r\n]*[\[{])?[ \t]*[\r\n]")
_OBJECT_LINE = re.compile(r"[\r\n][ \t]*\{[^\r\n]*\}\s*(?:[\r\n][ \t]*\{|\Z)")
_ALL_BUT_BRACKETS = re.compile(r"[^\[\]{}]+")
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}
_BETWEEN = re.compile(r"\s*,?\s*")


def read(text: TextIO) -> Table:
    """The values of a file, one at a time."""
    start = _start(text)
    if start.startswith("[") and not re.match(r"\[[^\r\n]*\]\s*[\r\n]\s*\[", start):
        return Table("JSON array", _streamed(text, in_array=True))
    if _OPEN_LINE.match(start) or (_first_object(start) or "").count("\n"):
        return Table("JSON objects", _streamed(text, in_array=False))
    return Table("JSON Lines", _by_line(text))


def are_several(text: TextIO) -> bool:
    """Whether a text that starts with an object goes on with others."""
    text.seek(0)
    start = text.read(LONGEST_RECORD + _CHUNK).lstrip()
    if first := _first_object(start):
        return bool(start[len(first) :].strip())
    # Its first value is damaged or very long.
    return not _OPEN_LINE.match(start) and bool(_OBJECT_LINE.search(start))


def _start(text: TextIO) -> str:
    text.seek(0)
    start = text.read(_CHUNK).lstrip()
    text.seek(0)
    return start


def _first_object(start: str) -> str | None:
    try:
        return start[: json.JSONDecoder().raw_decode(start)[1]] if start[:1] == "{" else None
    except (ValueError, RecursionError):
        return None


def _by_line(text: TextIO) -> Iterator[Record]:
    for number, line in streams.lines(text):
        if line.strip():
            check_depth(line, number)
            try:
                value = json.loads(line)
            except ValueError as error:
                yield Record(number, {}, line, f"not JSON ({getattr(error, 'msg', error)})")
            else:
                yield _record(number, value, line)


def _streamed(text: TextIO, in_array: bool) -> Iterator[Record]:
    decoder, buffer, line = json.JSONDecoder(), text.read(_CHUNK), 1
    start = buffer.index("[") + 1 if in_array else 0
    line += buffer.count("\n", 0, start)
    is_whole = False
    while True:
        begin = _BETWEEN.match(buffer, start).end()  # type: ignore[union-attr]
        here = line + buffer.count("\n", start, begin)
        if is_whole and buffer[begin:].strip() == ("]" if in_array else ""):
            return
        try:
            value, end = decoder.raw_decode(buffer, begin)
            # A number at the buffer's end may go on in the next chunk.
            cause = None if is_whole or len(buffer) - end > 64 else "unfinished"
        except (ValueError, RecursionError) as error:
            check_depth(buffer[begin:], here)
            cause = getattr(error, "msg", str(error))
        if cause is None:
            check_depth(buffer[begin:end], here)
            yield _record(here, value, buffer[begin:end])
            line, start = here + buffer.count("\n", begin, end), end
        elif is_whole:
            raise Unreadable(f"is not valid JSON from line {here} on: {cause}. Mend it there.")
        elif len(buffer) - start > LONGEST_RECORD:
            raise too_long("a JSON value that is damaged, or", here)
        else:
            chunk = text.read(max(_CHUNK, len(buffer) - start))
            buffer, start, is_whole = buffer[start:] + chunk, 0, not chunk


def _record(line: int, value: object, raw: str) -> Record:
    return Record(line, value if isinstance(value, dict) else {BARE_VALUE: value}, raw)


def check_depth(raw: str, line: int) -> None:
    """Refuse JSON that is nested too deeply."""
    if raw.count("[") + raw.count("{") <= DEEPEST_JSON:
        return
    brackets = _ALL_BUT_BRACKETS.sub("", _STRING.sub("", raw))
    if max(accumulate(map(_STEPS.__getitem__, brackets)), default=0) > DEEPEST_JSON:
        raise Unreadable(
            f"has JSON nested over {DEEPEST_JSON} deep, the limit, at line {line}. Flatten it."
        )
