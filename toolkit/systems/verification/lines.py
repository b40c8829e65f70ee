"""Cuts a document into lines that can each be read alone.

A sentence keeps its speaker and its heading, a table's row its column names, and a record's value
its keys.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from textwrap import wrap

from toolkit.parsing import sentences
from toolkit.readers.values import composed
from toolkit.systems.verification.records import Block, blocks
from toolkit.systems.verification.terms import initials, is_known, terms_of

_LONGEST = 700  # characters; a transcript may have no full stops
_TYPESET = {0xAD: None, 0x200B: None, 0xFEFF: None} | {
    ord(ligature): letters
    for ligature, letters in zip(
        "ﬀﬁﬂﬃﬄﬅﬆ", ("ff", "fi", "fl", "ffi", "ffl", "st", "st"), strict=True
    )
}
_BROKEN_WORD = re.compile(r"\b([^\W\d_]+)([-\u2010\xad])[ \t]*\n[ \t]*([a-z]+)")
_HEADING = re.compile(r"\s*(#{1,6}) +(.*?)[ #]*")
_TABLE_RULE = re.compile(r"(?=.*\|)[|: \t]*-[-|: \t]*")
_RESERVED = re.compile(r"\b(?:no|not|never|if|unless|except)\b|n['\u2019]t\b", re.IGNORECASE)
_ITEM = re.compile(r"\s*(?:[-*+•]|\d{1,3}[.)]) ")
_EMPHASIS = re.compile(r"(\*\*|__)(?=\S)(.+?)(?<=\S)\1")
# "Priya:", "[10:32] Speaker 2:", "Dr. Lee (host):". A field's name is carried along as well.
_SPEAKER = re.compile(
    r"\s*(?:[\[(]?\d[\d:.]+[\])]? +)?([^\W\d_][\w.'#-]*(?: [\w.'#-]+){0,3})(?: [\[(][^:]{0,30}"
    r"(?::\d\d)*[\])])? ?:(?:\s+|$)"
)

_NUMBERED = re.compile(r"\s*(?:\[(\d{1,3})\]:?|(?i:passage|source|doc|document) ?(\d{1,3}) ?:)\s*")


@dataclass(frozen=True)
class Line:
    """`document` is its document's place among the sources, and `words` are its own.

    `number` is that of its passage, where a text numbers its passages for citing, as with "[2]".
    """

    document: int
    words: str
    heading: str = ""
    speaker: str = ""
    number: int | None = None
    is_row: bool = False

    @property
    def text(self) -> str:
        return f"{self.speaker}: {self.words}" if self.speaker else self.words

    @property
    def is_asserted(self) -> bool:
        """A question is not, nor what stands under a heading such as "These are not covered"."""
        return not (self.words.rstrip("\"'”)").endswith("?") or _RESERVED.search(self.heading))

    @cached_property
    def terms(self) -> frozenset[str]:
        """Those of its words, its speaker and its heading, and the initials of its names."""
        whole = f"{self.heading}: {self.text}"
        return frozenset([*terms_of(whole), *(short for short, _ in initials(whole))])


def of_document(document: int, text: str, title: str | None = None) -> Iterator[Line]:
    """A document's lines, in order."""
    record, number = _record(text), None
    for heading, block, is_row in _prose(_as_read(text)) if record is None else blocks(record):
        if numbered := _NUMBERED.match(block):
            number, block = int(numbered[1] or numbered[2]), block[numbered.end() :]
        heading, speaker = ", ".join(filter(None, (title, heading))), ""
        for sentence in [block] if is_row else _sentences(block):
            words = composed(" ".join(sentence.split()))
            if not is_row and (turn := _SPEAKER.match(words)) and words[turn.end() :]:
                speaker, words = turn[1], words[turn.end() :]
            for piece in _pieces(words):
                yield Line(document, piece, heading, speaker, number, is_row)


def _record(text: str) -> object:
    try:
        return json.loads(text, parse_float=str) if text.lstrip()[:1] in ("{", "[") else None
    except (ValueError, RecursionError):
        return None


def _as_read(text: str) -> str:
    """Without what typesetting added: ligatures, soft hyphens and breaks inside words."""

    def mended(broken: re.Match[str]) -> str:
        start, hyphen, rest = (part.translate(_TYPESET) for part in broken.groups())
        is_compound = hyphen and not is_known(start + rest) and is_known(start) and is_known(rest)
        return f"{start}-{rest}" if is_compound else start + rest

    text = _BROKEN_WORD.sub(mended, re.sub(r"\r\n?", "\n", text))
    return _EMPHASIS.sub(r"\2", text.translate(_TYPESET))


def _prose(text: str) -> Iterator[Block]:
    headings: dict[int, str] = {}
    lead_in = ""
    for rows in _paragraphs(text.split("\n")):
        if heading := _HEADING.fullmatch(rows[0]):
            level = len(heading[1])
            headings = {n: each for n, each in headings.items() if n < level} | {level: heading[2]}
        above, is_item = [*headings.values()][-2:], _ITEM.match(rows[0])
        if _is_table(rows):
            yield from (Block(", ".join(above), row, is_row=True) for row in _rows(rows))
        else:
            above += [lead_in] if lead_in and is_item else []
            yield Block(", ".join(above), heading[2] if heading else "\n".join(rows))
        if not is_item:
            last = rows[-1].strip()
            lead_in = last[:-1].rpartition(". ")[2] if last.endswith(":") else ""


def _paragraphs(rows: Sequence[str]) -> Iterator[list[str]]:
    """Headings, tables, items, turns and paragraphs. A speaker's name may stand above the turn."""
    found: list[str] = []
    for row, following in zip_longest(rows, rows[1:], fillvalue=""):
        if _is_table(found):
            is_new = "|" not in row
        else:
            is_new = (
                any(opening.match(row) for opening in (_HEADING, _ITEM, _SPEAKER, _NUMBERED))
                or _is_table([row, following])
                or bool(found and _HEADING.match(found[0]))
            )
        if found and (is_new or not row.strip()):
            yield found
            found = []
        if found and len(found) == 1 and _SPEAKER.fullmatch(found[0]):
            found[0] += f" {row}"
        elif row.strip():
            found.append(row)
    if found:
        yield found


def _is_table(block: Sequence[str]) -> bool:
    return len(block) > 1 and "|" in block[0] and bool(_TABLE_RULE.fullmatch(block[1]))


def _rows(table: Sequence[str]) -> Iterator[str]:
    names, _, *rows = ([c.strip() for c in row.strip().strip("|").split("|")] for row in table)
    for row in rows or [names]:
        cells = zip_longest(names if rows else [], row, fillvalue="")
        yield "; ".join(f"{name}: {cell}" if name else cell for name, cell in cells if cell)


def _sentences(block: str) -> list[str]:
    """Tokenized text has "98. 7", where no sentence ends."""
    spans: list[tuple[int, int]] = []
    for start, end in sentences.spans(block, "en"):
        is_inside = spans and re.fullmatch(r"\d\. \d", block[start - 3 : start + 1])
        spans.append((spans.pop()[0] if is_inside and block[start:end].islower() else start, end))
    return [block[start:end] for start, end in spans]


def _pieces(sentence: str) -> list[str]:
    if len(sentence) <= _LONGEST:
        return [sentence] if sentence else []
    return wrap(
        sentence, len(sentence) // (len(sentence) // _LONGEST + 1) + 30, break_on_hyphens=False
    )
