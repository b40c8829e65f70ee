"""Splits an answer into sentences without their markup, each of which knows where it stood."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from toolkit.parsing import sentences
from toolkit.readers.values import composed

_MARKUP = re.compile(
    "|".join(
        (
            r"^[ \t]*(?:```|~~~)[ \t]*\w+[^\n]*\n(?s:.*?)^[ \t]*(?:```|~~~)",  # a program
            r"^[ \t]*\|.*\n[ \t|:]*-[-|: \t]*\r?$",  # a table's header
            r"^[ \t]*(?:>[ \t]?)+",
            r"!\[[^\]\n]{0,200}\]\([^)\s]{0,2000}\)",
            r"\[(?=[^\]\n]{1,200}\]\()|\]\([^)\s]{0,2000}\)",  # a link keeps its words
            # A citation.
            r" ?\[(?:\^|(?i:source|doc|document|passage) ?)?\d{1,3}(?:[,\u2013-] ?\d{1,3})*\]",
            r" ?\((?i:source|doc|document|passage)s? \d{1,3}(?:(?:,| and| &) \d{1,3})*\)",
            r" ?【[^】\n]{1,60}】",
            r"</?(?:b|i|u|em|strong|mark|code|ul|ol|li)>",
            r"`+|~~|\*{2,3}|(?<!\w)__|__(?!\w)",
            r"(?<![\w*])[*_](?=\w)|(?<=[\w.!?,)])[*_](?![\w*])",
            r"^[ \t]*\||\|[ \t]*\r?$|[\ufeff\u200b]",
        )
    ),
    re.MULTILINE,
)
_EMPHASIS = "*_`~"
_HEADING = re.compile(r"^[ \t]*(?:#{1,6} .*|(\*\*|__)[^*_\n]+\1:?[ \t\r]*)$", re.MULTILINE)


@dataclass(frozen=True)
class Sentence:
    """`places` has, for each character of `text`, its start and end in the answer.

    `extent` is the whole sentence's, with the marks of emphasis at its ends.
    """

    text: str
    extent: tuple[int, int]
    places: list[tuple[int, int]]
    is_heading: bool

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a part of the text stands in the answer."""
        return self.places[start][0], self.places[end - 1][1]


def split(answer: str, language: str) -> Iterator[Sentence]:
    """Each sentence, heading, list item and row of a table."""
    answer = answer.replace("&nbsp;", " " * len("&nbsp;"))
    hidden = {place for found in _MARKUP.finditer(answer) for place in range(*found.span())}
    headed = {place for found in _HEADING.finditer(answer) for place in range(*found.span())}
    bare = "".join(" " if n in hidden and c != "\n" else c for n, c in enumerate(answer))
    done = 0
    for start, end in sentences.spans_of_lines(bare, language):
        letters = _letters(answer, (n for n in range(start, end) if n not in hidden))
        places = [place for text, place in letters for _ in text]
        first, last = places[0][0], places[-1][1]
        while first - 1 in hidden and answer[first - 1] in _EMPHASIS and first > done:
            first -= 1
        while last in hidden and answer[last] in _EMPHASIS:
            last += 1
        yield Sentence("".join(text for text, _ in letters), (first, last), places, start in headed)
        done = last


def _letters(answer: str, places: Iterator[int]) -> list[tuple[str, tuple[int, int]]]:
    """With accents composed, and one space for any run of them."""
    letters: list[tuple[str, tuple[int, int]]] = []
    for place in places:
        letter = " " if answer[place].isspace() else answer[place]
        if letters and unicodedata.combining(letter):
            base, (start, _) = letters.pop()
            letters.append((composed(base + letter), (start, place + 1)))
        elif letter != " " or (letters and letters[-1][0] != " "):
            letters.append((letter, (place, place + 1)))
    return letters
