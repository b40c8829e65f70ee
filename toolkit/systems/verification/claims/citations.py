"""Finds the marks with which an answer cites its sources, and reads what they refer to."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from toolkit.systems.verification.claims.placed import Placed, Span, joined

_LABEL = (
    r"(?:sources?|src|docs?|documents?|passages?|contexts?|chunks?|excerpts?|snippets?"
    r"|refs?|references?|cite|citations?|id|web|file)"
)
_FILE = r"[^\s\[\]()†,;:]{1,100}\.(?:pdf|docx?|txt|md|html?|csv|xlsx?|pptx?|rtf|odt)\b"
_PAGE = r"\b(?:pp?\.|pages?|lines?|para(?:graph|\.)|slide) ?\d+(?: ?[-\u2013] ?\d+)?"
_PART = rf"(?:{_PAGE}|(?:section|§|chapter) ?[\d.]+)"
_NUMBERS = r"\d{1,3}(?: ?[-\u2013] ?\d{1,3})?"
_AND = r"(?:, and |[,;] ?| and | & )"
_ID = r"(?=[a-z-]{0,30}[\d_])[a-z][\w.#:-]{1,60}"
_NAMED = rf"(?:{_LABEL}[ :#]{{0,2}}{_NUMBERS}|(?:{_LABEL}:? )?{_FILE})"
_MORE = rf"(?:{_AND}(?:{_NAMED}|{_PART}|{_NUMBERS})){{0,20}}"
_SEE = r"(?:(?:see|from|per|in|according to|based on|as \w+ in) (?:also |the )?)?"
_MARK = re.compile(
    "|".join(
        (
            rf"%?\[\[?\^?(?:{_NUMBERS}|{_ID})(?:{_AND}(?:{_NUMBERS}|{_ID})){{0,20}}{_MORE}\^?\]\]?%?",
            rf"[\[(]{_SEE}(?:{_NAMED}|{_PAGE}){_MORE}[\])]",
            rf"\[{_LABEL}(?:: ?[^\[\]\n]{{1,120}})?\]|\[\^[^\]\s]{{1,40}}\]|\^\[[^\]\n]{{1,300}}\]",
            r"\((?:sources?|refs?|references?|citation): [^()\n]{1,120}\)",
            r"\((?:see )?https?://[^\s()]+\)",
            rf"(?:^|(?<=[.!?] ))sources?: {_NAMED}{_MORE}\.?$",
            r"【[^】\n]{1,120}】|\ue200(?:file)?cite[^\ue201]{0,300}\ue201",
            r"(?:file)?cite(?:turn\d+[a-z]+\d+)+|:?contentReference\[oaicite:\d+\]\{index=\d+\}",
            # After a unit or a number, a raised digit is a power.
            r"(?:(?<=[.,;!?%])|(?<=[a-z]{4})(?<!meter)(?<!metre)(?<!inch)(?<!mile)(?<!feet))"
            r"[⁰¹²³⁴-⁹]+(?:[, ˒][⁰¹²³⁴-⁹]+)*",
        )
    ),
    re.IGNORECASE | re.MULTILINE,
)
_EMPTIED = re.compile(r" (?:\([,; ]*\)|\[\])")
_VALUE_FOLLOWS = re.compile(r"(?:\b(?:is|are|the|range|interval)|=) \Z")
_SOURCE_FOLLOWS = re.compile(r"(?:According to|Based on|(?:As \w+ i|I)n|From|Per) \Z")
_SENTENCE_GOES_ON = re.compile(r" (?!and|but|or|while|which)[a-z]")
_LINK_AS_MARK = re.compile(rf"[\[^]*\d{{1,3}}[\]^]*|{_LABEL}(?: ?\d{{1,3}})?|link", re.IGNORECASE)
# These count the product's own searches, and not the sources.
_OPAQUE = re.compile(rf"https?://\S+|^.*†|.*(?:turn\d|oaicite|cite_start).*|{_PART}", re.IGNORECASE)


@dataclass(frozen=True)
class Citation:
    """`numbers` count sources from 1, and `names` are ids or file names. Both may be empty."""

    extent: Span
    numbers: tuple[int, ...]
    names: tuple[str, ...]


def taken_out(
    line: Placed, links: Sequence[Span], code: Sequence[Span]
) -> tuple[Placed, list[Citation]]:
    """A line without its marks, and the marks. `links` and `code` are parts of its text."""
    masked = list(line.text)
    for start, end in code:
        masked[start:end] = "`" * (end - start)
    text = "".join(masked)
    parts: list[Placed | str] = []
    found, done = [], 0
    marks = sorted([*_marks(text), *_link_marks(text, links)], key=lambda m: (m[0], -m[1]))
    for start, end in marks:
        if start < done or not (extent := line[start:end].bounds()):
            continue
        found.append(Citation(extent, *_targets(text[start:end])))
        before = text[max(0, start - 30) : start]
        is_subject = before[-2:] in ("", ". ") and re.match(r" [a-z]+s that ", text[end : end + 20])
        if is_subject or _SOURCE_FOLLOWS.search(before):
            parts += [line[done:start], "The source" if is_subject else "the source"]
        else:
            gap = text[done:start]
            if not (done and gap.strip() in (",", ";", "-", "\u2013")):
                parts.append(line[done : done + len(gap.rstrip(" "))])
            parts.append(" " if text[end : end + 1].isalnum() else "")
        done = end
    return joined([*parts, line[done:]]).sub(_EMPTIED, ""), found


def _marks(text: str) -> Iterator[Span]:
    for found in _MARK.finditer(text):
        start, end = found.span()
        if found[0].startswith("%") != found[0].endswith("%"):  # "5%[1]" keeps its sign
            start, end = start + found[0].startswith("%"), end - found[0].endswith("%")
        is_numbers = re.fullmatch(r"\[\d+[^a-z]+\d+\]", found[0]) and not found[0][1:-1].isdigit()
        if not (is_numbers and _VALUE_FOLLOWS.search(text, max(0, start - 10), start)):
            yield start, end


def _link_marks(text: str, links: Sequence[Span]) -> Iterator[Span]:
    """The links that are no words of their sentence."""
    for start, end in links:
        before, after = text[max(0, start - 2) : start], text[end : end + 8]
        if before[-1:] + after[:1] in ("()", "[]") and not re.search(r"\d", text[start:end]):
            yield start - 1, end + 1
        elif _SENTENCE_GOES_ON.match(after):
            continue
        elif _LINK_AS_MARK.fullmatch(text, start, end) or (before == ". " and after[:1] in "\n"):
            yield start, end


def _targets(mark: str) -> tuple[tuple[int, ...], tuple[str, ...]]:
    text = _OPAQUE.sub("", unicodedata.normalize("NFKC", mark)).strip("%[]()【】^. ")
    text = re.sub(f"^{_SEE}", "", text, flags=re.IGNORECASE)
    numbers: list[int] = []
    names = []
    for part in filter(None, map(str.strip, re.split(_AND, text))):
        bare = re.sub(rf"^{_LABEL}(?:[ :#]+|(?=\d+$)|$)", "", part, flags=re.IGNORECASE)
        if re.fullmatch(_NUMBERS, bare):
            ends = [int(each) for each in re.findall(r"\d+", bare)]
            numbers += range(min(ends), max(ends) + 1)
        elif re.fullmatch(rf".*{_FILE}|{_ID}", bare, re.IGNORECASE):
            names.append(bare)
    return tuple(numbers), tuple(names)
