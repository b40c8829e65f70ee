"""How a source's value bears on a claim's."""

import calendar
import re
from itertools import product

from toolkit.systems.verification.values.magnitudes import of_amounts
from toolkit.systems.verification.values.units import convert, convertible
from toolkit.systems.verification.values.value import Bearing, Date, Value

_FIGURES = re.compile(r"\d+(?:\.\d+)*")


def follows(stated: Value, given: Value) -> bool:
    """Whether the value that a source gives supports the one that a claim states."""
    return bearing(stated, given) >= Bearing.INSIDE


def bearing(stated: Value, given: Value) -> Bearing:
    """How the given value bears on the stated one, under all their readings."""
    if stated.ends or given.ends:
        return _of_ranges(stated, given)
    plain = _of_readings(stated, given)
    if plain >= Bearing.INSIDE or not (stated.others or given.others):
        return plain
    for ours, theirs in product((stated, *stated.others), (given, *given.others)):
        found = _of_readings(ours, theirs)
        # "01/02/2024" and "8:30" have two readings of equal rank.
        if found == Bearing.FOLLOWS and stated.kind == given.kind == ours.kind in ("date", "time"):
            return found
        # Two unlikely readings must agree exactly: 2010 is not 2013 rounded.
        is_likely = ours is stated or theirs is given or ours.number == theirs.number
        if found in (Bearing.UNCLEAR, Bearing.FOLLOWS) and is_likely:
            plain = Bearing.UNCLEAR
    # Neither piece of "3, 500" may be quoted as what the source says.
    is_piece = any(
        other.end > value.end or other.start < value.start
        for value in (stated, given)
        for other in value.others
    )
    return Bearing.NONE if is_piece and plain == Bearing.DIFFERS else plain


def _of_ranges(stated: Value, given: Value) -> Bearing:
    if stated.ends and given.ends:
        return min(map(bearing, stated.ends, given.ends))
    ends, point = (stated.ends, given) if stated.ends else (given.ends, stated)
    found = [bearing(end, given) if stated.ends else bearing(stated, end) for end in ends]
    if given.ends and stated.side and min(found) >= Bearing.INSIDE:
        return Bearing.INSIDE
    if given.ends and stated.side and Bearing.DIFFERS in found:  # the range crosses the bound
        return Bearing.DIFFERS
    if max(found) == Bearing.DIFFERS and _is_above(point, ends[0]) != _is_above(point, ends[1]):
        return Bearing.UNCLEAR
    return min(max(found), Bearing.UNCLEAR)


def _is_above(one: Value, other: Value) -> bool:
    if one.kind == "date":
        return next(
            (a > b for a, b in _shared(_filled(one.date), _filled(other.date)) if a != b), False
        )
    is_alike = convertible(one.unit, other.unit)
    return (convert(one.number, one.unit, other.unit) if is_alike else one.number) > other.number


def _of_readings(stated: Value, given: Value) -> Bearing:
    if "identifier" in (stated.kind, given.kind):
        return _of_identifiers(stated, given)
    if stated.kind != given.kind:
        # A bare 9 may be an hour or a rank, and "the 9th" a day.
        ours, theirs = map(_bare, (stated, given))
        is_open = {stated.kind, given.kind} in (
            {"amount", "time"},
            {"amount", "ordinal"},
            {"ordinal", "date"},
        )
        return Bearing.UNCLEAR if is_open and ours and ours == theirs else Bearing.NONE
    if stated.kind == "amount":
        return of_amounts(stated, given)
    plain = Bearing.FOLLOWS if stated.number == given.number else Bearing.DIFFERS
    plain = _of_dates(stated.date, given.date) if stated.kind == "date" else plain
    if plain == Bearing.DIFFERS and (stated.bound != given.bound or stated.bound == "about"):
        is_inside = stated.side and not given.side and _is_above(given, stated) == (stated.side > 0)
        return Bearing.INSIDE if is_inside else Bearing.NONE
    if plain == Bearing.FOLLOWS and stated.side != given.side:
        return Bearing.DIFFERS if stated.side * given.side else Bearing.UNCLEAR
    return plain


def _bare(value: Value) -> float | None:
    if value.kind == "amount" and (value.unit or value.counted):
        return None
    return (
        (value.number / 60 - 1) % 12 + 1 if value.kind == "time" else value.date.day or value.number
    )


def _of_identifiers(stated: Value, given: Value) -> Bearing:
    ours, theirs = stated.name, given.name
    if ours == theirs:
        return Bearing.FOLLOWS
    if stated.kind == given.kind:
        if ours.endswith(theirs) or theirs.endswith(ours) or theirs.startswith(f"{ours}."):
            return Bearing.UNCLEAR
        if _FIGURES.sub("0", ours) == _FIGURES.sub("0", theirs):
            return Bearing.DIFFERS
    # "v2.1" may be "version 2.1", but many things are numbered 2.
    figures = _FIGURES.findall(ours)
    is_telling = len("".join(figures)) > 2 and figures == _FIGURES.findall(theirs)
    return Bearing.UNCLEAR if is_telling else Bearing.NONE


def _of_dates(stated: Date, given: Date) -> Bearing:
    shared = _shared(stated, _filled(given))
    if any(ours != theirs for ours, theirs in shared):
        # A fiscal quarter need not hold the calendar's months.
        return Bearing.NONE if stated.quarter and given.month else Bearing.DIFFERS
    if len(shared) == len(_shared(stated, stated)):
        return Bearing.FOLLOWS
    shared = shared or _shared(_filled(stated), given)
    return Bearing.UNCLEAR if shared and all(a == b for a, b in shared) else Bearing.NONE


def _shared(one: Date, other: Date) -> list[tuple[int, int]]:
    return [(a, b) for a, b in zip(one, other, strict=True) if a is not None and b is not None]


def _filled(date: Date) -> Date:
    """A date with all that follows from it."""
    decade, year, quarter, month, day, weekday = date
    if year and month and day and weekday is None:
        weekday = (calendar.weekday(year, month, 1) + day - 1) % 7
    decade = year // 10 * 10 if year else decade
    return Date(decade, year, (month + 2) // 3 if month else quarter, month, day, weekday)
