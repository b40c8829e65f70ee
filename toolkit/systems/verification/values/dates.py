"""Reads the date or the time of day that starts at a position."""

import re
from dataclasses import replace
from datetime import datetime
from functools import lru_cache

from dateutil import parser

from toolkit.systems.verification.values.value import Date, Value
from toolkit.systems.verification.values.words import TABLES, any_of

_MONTHS = [name.lower() for names in parser.parserinfo.MONTHS for name in names]
_WEEKDAYS = [names[-1].lower() for names in parser.parserinfo.WEEKDAYS]
_QUARTERS = TABLES["ordinals"].split()[:4]
OPENING = {*_MONTHS, *_WEEKDAYS, *(f"{day}s" for day in _WEEKDAYS), "noon", "midday", "midnight"}

_MONTH = rf"(?:{any_of(_MONTHS)})\b(?:(?<=\b\w{{3}})\.(?=\s\d)|(?<=sept)\.)?"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?\b(?![.,:]\d|,\s0\d\d|\s?%|\s?[ap]\.?m\b)"
_YEAR = r"(?:1\d|20)\d\d\b"
_DATE = re.compile(
    rf"""(?:(?:{any_of(_WEEKDAYS)}),?\s(?:the\s)?)?
    (?: (?P<iso>\d{{4}}[-/.]\d\d?[-/.]\d\d?)(?!\d)
      | (?P<figures>\d\d?(?:/\d\d?/(?:\d\d)?|[-.]\d\d?[-.]\d\d)\d\d)\b
      | {_DAY}[\s-](?:of\s)?{_MONTH}(?:(?:\s?,)?[\s-]{_YEAR})?
      | {_MONTH}\s(?:the\s)?{_DAY}(?:\s?,?\s?{_YEAR})?
      | {_MONTH}(?:,|\sof)?\s{_YEAR}
      | (?P<month>{_MONTH}))""",
    re.I | re.X,
)
_WEEKDAY = re.compile(rf"({any_of(_WEEKDAYS)})s?\b", re.I)
_QUARTER = re.compile(
    rf"(?:q([1-4])|([1-4])(?:q|(?:st|nd|rd|th)[ -]quarter)|({any_of(_QUARTERS)})[ -]quarter)\b(?!-?final)"
    rf"(?:,? (?:of )?(?:fiscal (?:year )?|fy ?)?({_YEAR}))?",
    re.I,
)
_YEARS = re.compile(rf"fy ?({_YEAR})|((?:1\d|20)\d0)['\u2019]?s\b", re.I)
_TIME = re.compile(
    r"(?P<word>(?:12 )?(?:noon|midday|midnight))\b"
    r"|(?P<hour>2[0-4]|[01]?\d)(?:(?P<mark>: ?|\. ?)(?P<minute>[0-5]\d)(?::\d\d(?:\.\d+)?)?)?(?!\d)"
    r"(?:\s?(?P<half>[ap])(?:\. ?m\b\.?|m\b)|(?P<clock> o['\u2019]clock))?(?:z\b)?",
    re.I,
)
# A month that is also a name or a common word is a date only after one of these.
_DATING = re.compile(
    r"\b(?:in|since|until|till|from|to|by|of|last|next|this|early|late|mid|through|during|before"
    r"|after|between|and|every|for|month:)[ -]$",
    re.I,
)


def date_at(text: str, start: int) -> Value | None:
    """The date at a position. A bare year is left to be read as a number."""
    if match := _DATE.match(text, start):
        if match["month"] and not _is_month(text, start, match[0]):
            return None
        if re.fullmatch(r"\d+ (?:may|march)", match[0]) and not text[:start].endswith("on "):
            return None
        orders = (False, True) if match["figures"] else (False,)
        dates = dict.fromkeys(filter(None, (_parsed(match[0], order) for order in orders)))
        readings = [Value(start, match.end(), match[0], "date", date=date) for date in dates]
        return replace(readings[0], others=tuple(readings[1:])) if readings else None
    if match := _WEEKDAY.match(text, start):
        date = Date(weekday=_WEEKDAYS.index(match[1].casefold()))
    elif match := _QUARTER.match(text, start):
        quarter = (
            _QUARTERS.index(match[3].casefold()) + 1 if match[3] else int(match[1] or match[2])
        )
        date = Date(quarter=quarter, year=int(match[4]) if match[4] else None)
    elif match := _YEARS.match(text, start):
        date = Date(year=int(match[1])) if match[1] else Date(decade=int(match[2]))
    else:
        return None
    return Value(start, match.end(), match[0], "date", date=date)


def time_at(text: str, start: int) -> Value | None:
    """The time of day at a position. "8:30" may be in the morning or in the evening."""
    match = _TIME.match(text, start)
    if not match or not (match["word"] or match["half"] or match["clock"] or match["mark"] == ":"):
        return None
    if match["word"]:
        hours = [0 if match[0].lower().endswith("midnight") else 12]
    elif match["half"] and int(match["hour"]) <= 12:
        hours = [int(match["hour"]) % 12 + 12 * (match["half"] in "pP")]
    else:
        hour = int(match["hour"])
        hours = [hour] if hour > 12 or match["hour"][0] == "0" else [hour, hour + 12]
    first, *others = (
        Value(start, match.end(), match[0], "time", hour % 24 * 60 + int(match["minute"] or 0))
        for hour in hours
    )
    return replace(first, others=tuple(others))


def _is_month(text: str, start: int, word: str) -> bool:
    if word.lower() == "may" or (
        len(word) > 3 and word.lower() in ("march", "april", "june", "august")
    ):
        before = _DATING.search(text, max(0, start - 9), start)
        is_verb = word in ("may", "march") and before and before[0] in ("to ", "this ", "and ")
        return bool(before) and not is_verb
    return len(word) > 3


@lru_cache(maxsize=10_000)
def _parsed(written: str, day_first: bool) -> Date | None:
    # What two different defaults leave alike was written. Both are leap years and long months.
    plain = re.sub(r"(?i)^[a-z]+day,?|\bthe\b|\bof\b|,", " ", written)
    try:
        one, other = (
            parser.parse(plain, default=default, dayfirst=day_first)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
        )
    except (ValueError, OverflowError):
        return None
    year, day = (
        one.year if one.year == other.year else None,
        one.day if one.day == other.day else None,
    )
    named = _WEEKDAY.match(written)
    return Date(
        year=year,
        month=one.month,
        day=day,
        weekday=_WEEKDAYS.index(named[1].casefold()) if named else None,
    )
