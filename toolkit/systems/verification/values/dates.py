"""Reads the date or the time of day that starts at a position."""

import re
from dataclasses import replace
from datetime import datetime
from functools import lru_cache

from dateutil import parser

from toolkit.systems.verification.values.value import Date, Value
from toolkit.systems.verification.values.words import RANKS, any_of, listed

_MONTHS = [name.lower() for names in parser.parserinfo.MONTHS for name in names]
_WEEKDAYS = {
    name.lower(): day for day, names in enumerate(parser.parserinfo.WEEKDAYS) for name in names
}
_QUARTERS = {word: rank for word, rank in RANKS.items() if rank <= 4}
OPENING = {*_MONTHS, *_WEEKDAYS, *(f"{day}s" for day in _WEEKDAYS), "noon", "midday", "midnight"}

_MONTH = rf"(?:{any_of(_MONTHS)})\b(?:(?<=\b\w{{3}})\.(?=\s\d)|(?<=sept)\.)?"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?\b(?![.,:]\d|,\s0\d\d|\s?%|\s?[ap]\.?m\b)"
_YEAR = r"(?:1\d|20)\d\d\b"
_DATE = re.compile(
    rf"""(?:(?:{any_of(_WEEKDAYS)}),?\s(?:the\s)?)?
    (?: (?P<iso>\d{{4}}[-/.]\d\d?[-/.]\d\d?)(?!\d)
      | (?P<figures>\d\d?(?:/\d\d?/(?:\d\d)?|[-.]\d\d?[-.]\d\d)\d\d)\b
      | {_YEAR},?\s{_MONTH}(?:\s{_DAY})?(?!,?\s?\d)(?=[.,;]|$)
      | {_DAY}[\s-](?:of\s)?{_MONTH}(?:(?:\s?,)?[\s-]{_YEAR})?
      | {_MONTH}\s(?:the\s)?{_DAY}(?:\s?,?\s?{_YEAR})?
      | {_MONTH}(?:,|\sof)?\s{_YEAR}
      | (?P<month>{_MONTH}))""",
    re.I | re.X,
)
_WEEKDAY = re.compile(rf"({any_of(_WEEKDAYS)})s?\b", re.I)
_QUARTER = re.compile(
    rf"(?:q([1-4])|([1-4])(?:q|(?:st|nd|rd|th)[ -]quarter)|({any_of(_QUARTERS)})[ -]quarter)\b"
    rf"(?!-?final)(?:,? (?:of )?(?:fiscal (?:year )?|fy ?)?({_YEAR}))?",
    re.I,
)
_YEARS = re.compile(rf"fy ?({_YEAR})|((?:1\d|20|(?<=the )|(?<=['\u2019]))\d0)['\u2019]?s\b", re.I)
_TIME = re.compile(
    r"(?P<word>(?:12 )?(?:noon|midday|midnight))\b"
    r"|(?P<hour>2[0-4]|[01]?\d)(?:(?P<mark>: ?|\. ?)(?P<minute>[0-5]\d)(?::\d\d(?:\.\d+)?)?)?(?!\d)"
    r"(?:\s?(?P<half>[ap])(?:\. ?m\b\.?|m\b)|(?P<clock> o['\u2019]clock))?(?:z\b)?",
    re.I,
)
_DATING = re.compile(rf"(?:\b(?:{any_of(listed('dating'))})[ -]|: |[-\u2013])$", re.I)
_ALSO_WORDS = ("march", "april", "june", "august")


def date_at(text: str, start: int) -> Value | None:
    """The date at a position. A bare year is left to be read as a number."""
    if match := _DATE.match(text, start):
        if match["month"] and not _is_meant(text, match):
            return None
        if re.fullmatch(r"\d+ (?:may|march)", match[0]) and not text.endswith("on ", 0, start):
            return None
        orders = (False, True) if match["figures"] else (False,)
        dates = dict.fromkeys(filter(None, (_parsed(match[0], order) for order in orders)))
        readings = [Value(start, match.end(), match[0], "date", date=date) for date in dates]
        return replace(readings[0], others=tuple(readings[1:])) if readings else None
    if (match := _WEEKDAY.match(text, start)) and _is_meant(text, match):
        date = Date(weekday=_WEEKDAYS.get(match[1].lower()))
    elif match := _QUARTER.match(text, start):
        quarter = _QUARTERS.get(match[3].lower()) if match[3] else int(match[1] or match[2])
        date = Date(quarter=quarter, year=int(match[4]) if match[4] else None)
    elif match := _YEARS.match(text, start):
        decade = int(match[2] or 0)
        date = Date(year=int(match[1])) if match[1] else Date(decade + 1900 * (decade < 100))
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


def _is_meant(text: str, name: re.Match[str]) -> bool:
    """Whether a name that stands alone is a month or a day, unlike "Theresa May" and "sat"."""
    word = name[0].lower()
    if len(word.removesuffix("s")) > 3 and word not in _ALSO_WORDS:
        return True
    before = _DATING.search(text, max(0, name.start() - 9), name.start())
    if name[0].islower() and word not in ("april", "june", "august"):
        return word == "fri" or (
            word in _MONTHS and bool(before and before[0] in ("in ", "last ", "since ", "of "))
        )
    return bool(before) or text.startswith((":", "-", "\u2013"), name.end())


@lru_cache(maxsize=10_000)
def _parsed(written: str, day_first: bool) -> Date | None:
    # What two different defaults leave alike was written. Both are leap years and long months.
    named = _WEEKDAY.match(written)
    plain = re.sub(r"(?i)\bthe\b|\bof\b|,", " ", written[named.end() if named else 0 :])
    try:
        one, other = (
            parser.parse(plain, default=default, dayfirst=day_first)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
        )
    except (ValueError, OverflowError):
        return None
    year = one.year if one.year == other.year else None
    day = one.day if one.day == other.day else None
    weekday = _WEEKDAYS.get(named[1].lower()) if named else None
    return Date(year=year, month=one.month, day=day, weekday=weekday)
