"""Splits an answer into sentences, each of which knows where it stood and what leads in to it."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace

from toolkit.parsing import sentences
from toolkit.systems.verification.claims.citations import Citation
from toolkit.systems.verification.claims.lines import Line, Role, lines
from toolkit.systems.verification.claims.placed import Placed, Span, original

_AFTER_LABEL = re.compile(r": ?| [-\u2013—] |—")
_PLAIN_LABEL = re.compile(r"[A-Z][\w'-]*(?: (?:[A-Z\d][\w'-]*|of|and|the|for|&)){0,4}: (?=[A-Z])")
_ITEM_LABEL = re.compile(r"[\w'-]+(?: [\w'&-]+){0,3}: (?=[A-Z][a-z]* [a-z])")
_REFERENCES = re.compile(r"(?:sources?|references?|citations?|footnotes?|bibliography):?", re.I)
_NAME = re.compile(r"[\w'&-]+(?: [\w'&-]+){0,2}")
_OPENING_NUMBER = re.compile(r"\d+\.(?= |$)")


@dataclass(frozen=True, repr=False)
class Sentence(Placed):
    """`extent` is its start and end in the answer, with its emphasis, links and citations.

    A label is a heading, and a footnote or an entry in a list of sources is a note. `lead_in` is
    the label, line or heading that the sentence stands under, whether it needs that one or not.
    """

    extent: Span
    role: Role
    lead_in: Sentence | None = None
    citations: tuple[Citation, ...] = ()

    def span(self, start: int, end: int) -> Span:
        """Where a part of `text` stands in the answer. A column's name stands for its row."""
        return self[start:end].bounds() or self.extent


def whole(answer: str) -> Sentence:
    """An answer in which a reader sees nothing, as one piece that is not prose."""
    text = original(answer).strip()
    return Sentence(text.text, text.places, text.bounds() or (0, len(answer)), "code")


def split(answer: str) -> list[Sentence]:
    """Each sentence, heading, label, list item, row of a table and program."""
    found: list[Sentence] = []
    marks: list[Citation] = []
    above: list[tuple[int, Sentence]] = []
    runs_on = False  # after a colon, plain lines may be a list without bullets
    written = list(lines(answer))
    for line, following in zip(written, [*written[1:], None], strict=False):
        marks += line.citations
        if not (own := list(_sentences(line))):
            continue
        if _heads(line, following):
            own = [replace(each, role="heading") for each in own]
        elif not following and found and _signs(line, found[-1]):
            own = [replace(each, role="note") for each in own]
        level = -1 if line.level == 0 and [s.role for s in own] == ["heading"] else line.level
        above = [each for each in above if each[0] < level + (runs_on and level == 0)]
        lead_in = above[-1][1] if above else None
        for sentence in own:
            if sentence.role != "code" and _is_reference(lead_in, found):
                sentence = replace(sentence, role="note")
            found.append(replace(sentence, lead_in=lead_in))
            is_label = sentence.role == "heading" and line.role != "row"
            lead_in = found[-1] if is_label or sentence.text.endswith("?") else lead_in
        first, last = found[-len(own)], found[-1]
        is_open = last.text[-1] not in ".!?"
        if line.role not in ("row", "code"):
            if last.text.endswith(":") or last.role == "heading" or (is_open and level > 0):
                above.append((level, last))
            elif first.role == "heading":
                above.append((level, first))
        runs_on = level == 0 and (last.text.endswith(":") or (runs_on and is_open))
    if found and found[-1].role == "heading":  # it heads nothing
        found[-1] = replace(found[-1], role="prose")
    return _with_citations(found, marks, answer)


def _heads(line: Line, following: Line | None) -> bool:
    """Whether an item is only the name of the items under it."""
    is_name = line.role == "item" and _NAME.fullmatch(line.text.text)
    return bool(is_name and following and following.level > line.level)


def _signs(line: Line, before: Sentence) -> bool:
    """Whether a last line is the name under "Kind regards,"."""
    closes = before.text.endswith(",") and len(before.text.split()) <= 3
    return closes and line.role == "prose" and not re.search(r"[.!\d]", line.text.text)


def _sentences(line: Line) -> Iterator[Sentence]:
    text, role = line.text, line.role
    parts: list[tuple[Placed, Role]]
    if role in ("row", "code", "note") or (role == "heading" and line.level > 0):
        parts = [(text, role)]
    else:
        cut = _label_end(line)
        parts = [(part, "heading") for part in _cut(text[:cut].strip())]
        parts += [(part, role) for part in _cut(text[cut:].strip())]
    for part, own_role in parts:
        if re.search(r"\w", part.text) and (extent := part.bounds()):
            yield Sentence(part.text, part.places, _widened(extent, line.markup, text), own_role)


def _cut(text: Placed) -> Iterator[Placed]:
    """A number that opens the line is no item's, since the parser has taken those."""
    start = 0
    if number := _OPENING_NUMBER.match(text.text):
        start = number.end()
        yield text[:start]
    rest = text[start:]
    spans = list(sentences.spans(rest.text, "en"))
    for span in spans:
        if span == spans[-1] or not re.fullmatch(r"\d{1,2}\.", rest.text[slice(*span)]):
            yield rest[slice(*span)]


def _label_end(line: Line) -> int:
    """Where the label ends that opens a line, or 0. A line all in bold is all label."""
    text, places = line.text.text, line.text.places
    if line.role == "heading" or not (places and (first := places[0])):
        return 0
    if bold := next((each for each in line.bold if each[0] <= first[0] < each[1]), None):
        end = next((n for n, at in enumerate(places) if at and at[0] >= bold[1]), len(text))
        if end == len(text):
            return end if line.role == "prose" and text[-1] not in ".!" else 0
        if text[:end].rstrip().endswith(":") or re.match(r"\. [A-Z]", text[end - 1 : end + 2]):
            return end
        if after := _AFTER_LABEL.match(text, end):
            return after.end()
    label = _PLAIN_LABEL.match(text) or (line.role == "item" and _ITEM_LABEL.match(text))
    return label.end() if label else 0


def _widened(extent: Span, markup: list[Span], line: Placed) -> Span:
    """With the marks of any emphasis or link that holds a part of this sentence and of no other."""
    start, end = extent
    for first, last in markup:
        if first < end and last > start and not (start <= first and last <= end):
            inside = [place for place in line.places if place and first <= place[0] < last]
            if inside and extent[0] <= inside[0][0] and inside[-1][1] <= extent[1]:
                start, end = min(start, first), max(end, last)
    return start, end


def _is_reference(lead_in: Sentence | None, before: list[Sentence]) -> bool:
    return bool(lead_in and lead_in is not before[0] and _REFERENCES.fullmatch(lead_in.text))


def _with_citations(found: list[Sentence], marks: list[Citation], answer: str) -> list[Sentence]:
    """A mark goes with the sentence before it, unless it opens the line of the next."""
    starts = [each.extent[0] for each in found]
    for mark in marks if found else []:
        start, end = mark.extent
        number = bisect_right(starts, start) - 1
        opens_line = number < 0 or "\n" in answer[found[number].extent[1] : start]
        if opens_line and number + 1 < len(found) and "\n" not in answer[end : starts[number + 1]]:
            number += 1
            if (
                number and found[number].role != "row" and found[number].places[0]
            ):  # as in a list of references
                found[number] = replace(found[number], role="note")
        sentence = found[max(number, 0)]
        extent = min(start, sentence.extent[0]), max(end, sentence.extent[1])
        found[max(number, 0)] = replace(
            sentence, extent=extent, citations=(*sentence.citations, mark)
        )
    return found
