"""A value that a text states."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Kind = Literal["amount", "ordinal", "date", "time", "identifier"]


class Date(NamedTuple):
    """What is known of a date. Monday is weekday 0."""

    decade: int | None = None
    year: int | None = None
    quarter: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None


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
    date: Date = Date()
    name: str = ""
    """An identifier in lower case, without spaces and hyphens; or a bare number with the word before."""
    ends: tuple["Value", ...] = ()
    """The two ends of a range."""
    others: tuple["Value", ...] = ()
    """Other ways to read the same characters, perhaps with their neighbours."""
