"""Turns an answer's tokens into the lines that a reader sees, without markup or citation marks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from markdown_it.common.html_blocks import block_names
from markdown_it.token import Token

from toolkit.readers.values import composed
from toolkit.systems.verification.claims import citations, code, markdown
from toolkit.systems.verification.claims.citations import Citation
from toolkit.systems.verification.claims.placed import Placed, Span, joined

Role = Literal["prose", "heading", "item", "row", "code", "note"]

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_BULLET = re.compile(r"(?:[-*+•◦▪‣·●\u2013—→]|\[[ xX]\]|\(?[a-z\d]\)|\d{1,2}\.(?= \w))(?: +|$)|•")
# Crosses stay, since they say "no".
_DECORATION = re.compile(
    r"(?![❌✗✘])[\u203c\u2049\u2139\u231a\u231b\u23e9-\u23fa\u25b6\u25c0\u2600-\u27bf\u2b00-\u2b55"
    r"\U0001f000-\U0001faff\ufe0f\u200d](?: /(?= \W))?|\d\ufe0f?\u20e3|\*{2,}"
    r"|^\[![A-Za-z]+\]|(?<!\S)==(?=\w)|(?<=\w)==(?![\w=]| \w)"
)
_ACCENTED = re.compile(r".[\u0300-\u036f]+")
_SPACE = re.compile(r"\s{2,}|[^\S ]")
_TICKS = {**dict.fromkeys("✓✔✅", "yes"), **dict.fromkeys("❌✗✘", "no")}
_OPEN_END = re.compile(r"(?:,|\b(?:an?|the|of|to|in|on|at|by|for|from|with|and|or|is|was|are))\Z")
_VALUES = ("value", "detail", "details", "description", "info", "information")
_CORNERS = ("", "feature", "aspect", "attribute", "criterion", "metric")  # above the rows' names
_MOST_FENCES = 4  # one inside the other
_FULL_LINE = 60  # characters, from which a line may have been wrapped


@dataclass(frozen=True)
class Line:
    """`level` is lower for a heading, and higher the deeper a list is nested.

    `markup` has the answer's emphasis and links, each from its opening to its closing mark.
    """

    text: Placed
    role: Role = "prose"
    level: int = 0
    citations: list[Citation] = field(default_factory=list)
    markup: list[Span] = field(default_factory=list)
    bold: list[Span] = field(default_factory=list)


def lines(answer: str | Placed, depth: int = 0, fences: int = 0) -> Iterator[Line]:
    """In order. A wrapped paragraph is one line, and so is a table's row or a program."""
    within: list[Token] = []
    names: list[Line] = []
    cells: list[Token] = []
    for token in markdown.tokens(answer):
        if token.nesting:
            within = [*within, token] if token.nesting > 0 else within[:-1]
        kinds = [each.type.removesuffix("_open") for each in within]
        level = depth + kinds.count("list_item")
        if token.type in ("fence", "code_block"):
            content = markdown.placed(token)
            if code.is_prose(content.text, token.info) and fences < _MOST_FENCES:
                yield from lines(content, level, fences + 1)
            else:
                yield Line(content.strip(), "code", level + 1)
        elif token.type == "tr_close":
            if "thead" in kinds:
                names = list(map(_cell, cells))
                yield _row([], names, "heading", level + 1)
            elif cells[0].meta["is_row"]:
                yield from _body_row(names, list(map(_cell, cells)), level + 1)
            else:  # a paragraph that follows a table without an empty line
                yield from _unwrapped(_flattened(cells[0]), "prose", level)
            cells = []
        elif token.type != "inline":
            continue
        elif "tr" in kinds:
            cells.append(token)
        elif "footnote_reference" in kinds:
            yield from _unwrapped(_flattened(token), "note", level)
        elif "heading" in kinds:
            yield from _unwrapped(_flattened(token), "heading", int(within[-1].tag[1]) - 8)
        else:
            yield from _unwrapped(_flattened(token), "item" if level else "prose", level)


def _flattened(inline: Token) -> Line:
    parts: list[Placed | str] = []
    opened: list[tuple[Token, int]] = []
    links, literal, markup = [], [], []
    bold: list[Span] = []
    length, last_tag, title = 0, "", joined([])
    for token in inline.children or []:
        part: Placed | str = ""
        own = markdown.placed(token)
        if token.type in ("text", "code_inline"):
            is_struck = any(each.type == "s_open" for each, _ in opened)
            part = "" if is_struck else own
            markup += [token.meta["extent"]] if "extent" in token.meta else []
            if last_tag == "sup" and own.text.replace(",", "").isdigit():
                part = Placed(own.text.translate(_RAISED), own.places)
        elif token.type in ("softbreak", "hardbreak"):
            part = "\n"
        elif token.type == "html_inline":
            last_tag = re.split(r"[\s>]", token.content[1:].lower())[0].rstrip("/")
            is_block = last_tag.lstrip("/") in ("br", *block_names)
            if last_tag == "summary":
                title = own
            elif last_tag == "/summary":
                bold += filter(None, [joined([title, own]).bounds()])
            part = {"td": "", "th": "", "/td": "; ", "/th": "; "}.get(last_tag, "\n\n" * is_block)
        elif token.nesting > 0:
            opened.append((token, length))
        elif token.nesting < 0:
            opening, start = opened.pop()
            extent = joined([markdown.placed(opening), own]).bounds() or (0, 0)
            markup.append(extent)
            bold += [extent] * (token.tag == "strong")
            links += [(start, length)] * (token.tag == "a")
        parts.append(part)
        start, length = length, length + len(part if isinstance(part, str) else part.text)
        literal += [(start, length)] * (token.type == "code_inline")
    text, cited = citations.taken_out(joined(parts), links, literal)
    ends = {start + 1: end for start, end in markup}  # a mark that is a link's text takes it whole
    cited = [
        replace(each, extent=(first - 1, ends[first])) if ends.get(first, 0) > last + 2 else each
        for each in cited
        for first, last in [each.extent]
    ]
    return Line(text, citations=cited, markup=markup, bold=bold)


def _cleaned(text: Placed) -> Placed:
    text = text.sub(_DECORATION, "").sub(_ACCENTED, lambda letter: composed(letter[0]))
    return text.sub(_SPACE, " ").strip()


def _unwrapped(block: Line, role: Role, level: int) -> Iterator[Line]:
    """A block's lines. Its citations come with the last."""
    text, start = block.text.text, 0
    written = list(re.finditer(r"(?m)^.*$", text))
    has_sentences = bool(re.search(r"[.!?](?:\s|$)", text))
    for line, following in zip(written, [*written[1:], None], strict=True):
        if following and _is_wrapped(line[0].strip(), following[0].strip(), has_sentences):
            continue
        own, start = _cleaned(block.text[start : line.end()]), line.end()
        cited = [] if following else block.citations
        if role != "note" and (bullet := _BULLET.match(own.text)) and own.text[bullet.end() :]:
            is_item = role == "prose"
            own = own[bullet.end() :]
            yield replace(
                block,
                text=own,
                role="item" if is_item else role,
                level=level + is_item,
                citations=cited,
            )
        else:
            yield replace(block, text=own, role=role, level=level, citations=cited)


def _is_wrapped(line: str, following: str, has_sentences: bool) -> bool:
    if not (line and following) or line[-1] in ".!?:" or _BULLET.match(following):
        return False
    if ": " in following[:30]:
        return False
    if following[0].islower():
        return has_sentences
    is_salutation = line.endswith(",") and len(line.split()) <= 3
    return (
        has_sentences
        and not is_salutation
        and (len(line) >= _FULL_LINE or bool(_OPEN_END.search(line[-6:])))
    )


def _cell(inline: Token) -> Line:
    cell = _flattened(inline)
    bare = cell.text.strip(" \ufe0f")
    text = bare.rewritten(_TICKS[bare.text]) if bare.text in _TICKS else cell.text
    return replace(cell, text=_cleaned(text.strip().sub(re.compile(r"\s*\n\s*"), ", ")))


def _is_filled(cell: Line) -> bool:
    return bool(cell.text.text.strip("-\u2013— "))


def _body_row(names: list[Line], cells: list[Line], level: int) -> Iterator[Line]:
    """Where the columns are the things compared, each cell is a line of its own."""
    if len(names) < 3 or names[0].text.text.lower() not in _CORNERS:
        yield _row(names, cells, "row", level)
        return
    for name, cell in zip(names[1:], cells[1:], strict=True):
        if _is_filled(cell):
            text = joined([f"{name.text.text}; {cells[0].text.text.rstrip(':')}: ", cell.text])
            yield replace(cell, text=text, role="row", level=level)


def _row(names: list[Line], cells: list[Line], role: Role, level: int) -> Line:
    labels = [name.text.text.rstrip(":") for name in names] or [""] * len(cells)
    if len(labels) == 2 and labels[1].lower() in _VALUES:  # the first cell names the second
        texts = joined([cells[0].text.strip(" :"), ": ", cells[1].text])
        cells, labels = [replace(cells[0], text=texts), replace(cells[1], text=texts[:0])], ["", ""]
    parts = [
        joined([label and f"{label}: ", cell.text])
        for label, cell in zip(labels, cells, strict=True)
        if _is_filled(cell)
    ]
    cited = [each for cell in cells for each in cell.citations]
    return Line(joined(parts, "; "), role, level, cited, [m for cell in cells for m in cell.markup])
