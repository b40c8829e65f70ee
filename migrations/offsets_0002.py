"""Where tokens stand in a stored text, as revision 0002 finds it.

This is a frozen copy of the parser's rule, so that no later change to that alters the revision.
"""

import heapq
import html
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

Span = tuple[int, int]

_PLAIN_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d\u2013", "''\"\"-", "\0\u200b\ufeff")
_ENTITY = re.compile(r"&#?\w+;")
_ENTITY_OR_CHARACTER = re.compile(rf"{_ENTITY.pattern}|\S")

_MOST_WORDS = 6  # in one multiword token
_MOST_PIECES = 3  # in its spelling, as in won + ' + t
_MOST_LAG = 16  # in words. Dropping an alignment that is further behind keeps the search linear.


class _Place(NamedTuple):
    """How many words, and how many characters other than white space, are accounted for."""

    word: int
    character: int


def spans(text: str, forms: Sequence[str]) -> list[Span]:
    """For each token, the (start, end) such that `text[start:end]` is the token as it was written.

    The forms are the parser's, or those of a CoNLL-U file. Words that do not spell out their
    token, as zu + dem for zum, share its span. Neither starts nor ends ever decrease.
    """
    joined = "".join(forms)
    if joined == _squeezed(text):
        return _verbatim(text, forms)
    decoded = _decoded(text)
    if len(decoded) == len(text) and joined == _squeezed(decoded):  # no character has moved
        return _verbatim(decoded, forms)
    words = [_squeezed(form) for form in forms]
    if "".join(words) == _squeezed(decoded):
        ends = accumulate(map(len, words), initial=0)
        return _covering(list(_origins(text)), list(pairwise(ends)))
    origins = [each.span() for each in re.finditer(r"\S", text)]
    return _covering(origins, _aligned(text, words))


def _decoded(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).translate(_PLAIN_QUOTES)


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _verbatim(text: str, forms: Sequence[str]) -> list[Span]:
    found, end = [], 0
    for form in forms:
        start = text.index(form, end)
        end = start + len(form)
        found.append((start, end))
    return found


def _origins(text: str) -> Iterator[Span]:
    """Where each character of the decoded text comes from, white space aside."""
    for source in _ENTITY_OR_CHARACTER.finditer(text):
        start, end = source.span()
        decoded = _decoded(source[0])
        # An unknown entity stays as it is, and so does the tail of one such as "&copy2020;".
        tail = decoded[1:] if source[0].endswith(decoded[1:]) else ""
        middle = end - len(tail)
        yield from [(start, middle)] * len(_squeezed(decoded.removesuffix(tail)))
        yield from pairwise(range(middle, end + 1))


def _covering(origins: Sequence[Span], ranges: Sequence[Span]) -> list[Span]:
    """The span in the text of each range of characters."""
    found, end = [], 0
    for first, last in ranges:
        start, end = (origins[first][0], origins[last - 1][1]) if first < last else (end, end)
        found.append((start, end))
    return found


def _aligned(text: str, words: Sequence[str]) -> list[Span]:
    """Each word's range of characters, on the cheapest path through text and words (Dijkstra)."""
    written, stops = _squeezed(text), _stops(text)
    start, goal = _Place(0, 0), _Place(len(words), len(written))
    came_from: dict[_Place, _Place] = {}
    waiting, furthest = [(0.0, start, start)], 0
    while goal not in came_from:
        cost, place, before = heapq.heappop(waiting)
        if place in came_from or place.word < furthest - _MOST_LAG:
            continue
        came_from[place] = before
        word, character = place
        if word < len(words) and written.startswith(words[word], character):
            after = _Place(word + 1, character + len(words[word]))
            heapq.heappush(waiting, (cost, after, place))
            if after.character in stops:  # a whole piece matches, so nothing else is worth trying
                continue
        if character in stops:
            furthest = max(furthest, word)
            for price, after in _mismatches(place, stops[character], len(words) - word):
                heapq.heappush(waiting, (cost + price, after, place))
    ranges: list[Span] = []
    while goal != start:
        before = came_from[goal]
        ranges += [(before.character, goal.character)] * (goal.word - before.word)
        goal = before
    return ranges[::-1]


def _stops(text: str) -> dict[int, list[int]]:
    """Where a multiword token may start, and where it may then end.

    It is made of whole pieces with no space between. A piece is a run of letters, or another sign.
    """
    stops, offset = {}, 0
    for chunk in text.split():
        is_letter = [unicodedata.category(each)[0] in "LMN" for each in chunk]
        inner = [offset + n for n, both in enumerate(pairwise(is_letter), 1) if not all(both)]
        edges = [offset, *inner, offset + len(chunk)]
        stops.update({edge: edges[n : n + _MOST_PIECES] for n, edge in enumerate(edges, 1)})
        offset += len(chunk)
    return stops or {0: []}


def _mismatches(place: _Place, stops: list[int], words_left: int) -> Iterator[tuple[float, _Place]]:
    """The priced steps over words and pieces that differ. The fewer they take, the cheaper."""
    for pieces, stop in enumerate(stops, 1):
        yield 3 * pieces, _Place(place.word, stop)  # text that no word stands for
        for words in range(1, min(words_left, _MOST_WORDS) + 1):
            unusual = abs(words - 2) / 16  # breaks ties: most multiword tokens have two words
            yield 1 + pieces + words + unusual, _Place(place.word + words, stop)
    if words_left and not stops:
        yield 3, _Place(place.word + 1, place.character)  # a word beyond the end of the text
