"""A value that a text states."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, NamedTuple

Kind = Literal["amount", "ordinal", "date", "time", "identifier"]
_SIDES = {"over": 1, "at least": 1, "under": -1, "at most": -1}


class Date(NamedTuple):
    """What is known of a date. Monday is weekday 0."""

    decade: int | None = None
    year: int | None = None
    quarter: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None


NO_DATE = Date()


@dataclass(frozen=True, slots=True)
class Value:
    """A value, written as `text` from `start` to `end`."""

    start: int
    end: int
    text: str
    kind: Kind
    number: float = 0
    """An amount, a rank, or the minutes since midnight."""
    step: float = 0
    """What the last written digit is worth: 100,000 in "4.2 million"."""
    unit: str = ""
    per: str = ""
    """The unit that a rate is counted by."""
    counted: str = ""
    """The words for what is counted, as in "40 injured people"."""
    bound: str = ""
    """One of "over", "under", "at least", "at most" and "about", if any."""
    date: Date = NO_DATE
    name: str = ""
    """An identifier, or a bare number with the word before, in lower case and closed up."""
    ends: tuple["Value", ...] = ()
    """The two ends of a range."""
    others: tuple["Value", ...] = ()
    """Other ways to read the same characters, perhaps with their neighbours."""

    @property
    def side(self) -> int:
        """1 for a lower bound, -1 for an upper bound, and else 0."""
        return _SIDES.get(self.bound, 0)


class Bearing(IntEnum):
    """How a source's value bears on a claim's, from the least support to the most."""

    NONE = 0
    """They cannot be compared."""
    DIFFERS = 1
    """Of one thing, both would not be said."""
    UNCLEAR = 2
    """Both may be right, but the claim's does not follow."""
    INSIDE = 3
    """The source's is somewhere within the claim's bound."""
    FOLLOWS = 4
