"""Text that remembers, through any cutting and joining, where it stood in an answer."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain, pairwise

Span = tuple[int, int]


@dataclass(frozen=True, repr=False)
class Placed:
    """`places` has each character's start and end in the answer, or None if it was inserted."""

    text: str
    places: tuple[Span | None, ...]

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.text!r})"

    def __getitem__(self, part: slice) -> Placed:
        return Placed(self.text[part], self.places[part])

    def bounds(self) -> Span | None:
        """The part of the answer that holds all of the text; None if all was inserted."""
        known = [place for place in self.places if place]
        return (min(known)[0], max(known)[1]) if known else None

    def rewritten(self, text: str) -> Placed:
        """Other characters that stand for these."""
        return Placed(text, self.places if text == self.text else (self.bounds(),) * len(text))

    def sub(self, pattern: re.Pattern[str], new: str | Callable[[re.Match[str]], str]) -> Placed:
        """As `re.sub`, though a string is taken literally."""
        parts, done = [], 0
        for found in pattern.finditer(self.text):
            text = new if isinstance(new, str) else new(found)
            parts += [self[done : found.start()], self[slice(*found.span())].rewritten(text)]
            done = found.end()
        return joined([*parts, self[done:]])

    def strip(self, characters: str | None = None) -> Placed:
        """As `str.strip`."""
        start = len(self.text) - len(self.text.lstrip(characters))
        return self[start : len(self.text.rstrip(characters))]


def original(answer: str) -> Placed:
    """An answer, with each character in its own place."""
    return Placed(answer, tuple(pairwise(range(len(answer) + 1))))


def joined(parts: Iterable[Placed | str], separator: str = "") -> Placed:
    """The parts in a row. Strings are inserted text."""
    row = [each for part in parts for each in (separator, part)][1:]
    places = ((None,) * len(each) if isinstance(each, str) else each.places for each in row)
    text = "".join(each if isinstance(each, str) else each.text for each in row)
    return Placed(text, tuple(chain.from_iterable(places)))
