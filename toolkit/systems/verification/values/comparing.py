"""How a source's value bears on a claim's."""

import datetime
import re
from enum import IntEnum
from math import isclose

from toolkit.systems.verification.values.units import QUANTITY, convert, convertible
from toolkit.systems.verification.values.value import Date, Value

_SIDES = {"over": 1, "at least": 1, "under": -1, "at most": -1}
# The most by which a rounded figure, or an estimate, may be off.
_SLACK = 0.1


class Bearing(IntEnum):
    """From the least to the most support."""

    NONE = 0
    """They are not values of one kind."""
    DIFFERS = 1
    """Of one thing, both would not be said."""
    UNCLEAR = 2
    """Both may be right, but the claim's does not follow."""
    INSIDE = 3
    """The source's is somewhere within the claim's bound."""
    FOLLOWS = 4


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
    ours, theirs = (stated, *stated.others), (given, *given.others)
    best = max(_of_readings(one, other) for one in ours for other in theirs)
    if best == Bearing.FOLLOWS and stated.kind == given.kind in ("date", "time"):
        return best
    if best >= Bearing.UNCLEAR:
        return max(plain, Bearing.UNCLEAR if best != Bearing.INSIDE else Bearing.NONE)
    is_piece = any(
        other.end > value.end or other.start < value.start
        for value in (stated, given)
        for other in value.others
    )
    return Bearing.NONE if is_piece else plain


def _of_ranges(stated: Value, given: Value) -> Bearing:
    if stated.ends and given.ends:
        return min(map(bearing, stated.ends, given.ends))
    (low, high), point = (stated.ends, given) if stated.ends else (given.ends, stated)
    ends = [bearing(end, given) if stated.ends else bearing(stated, end) for end in (low, high)]
    if not given.ends or not stated.bound:
        ends = [min(end, Bearing.UNCLEAR) for end in ends]
    elif min(ends) < Bearing.INSIDE <= max(ends):
        return (
            Bearing.FOLLOWS
            if ends[_SIDES.get(stated.bound, 0) < 0] == Bearing.FOLLOWS
            else Bearing.UNCLEAR
        )
    if max(ends) == Bearing.DIFFERS and min(_size(low, point), _size(high, point)) <= _size(
        point, point
    ) <= max(_size(low, point), _size(high, point)):
        return Bearing.UNCLEAR
    return max(ends)


def _size(value: Value, like: Value) -> tuple[float, ...]:
    if value.kind == "date":
        return tuple(
            a
            for a, b in zip(_filled(value.date), _filled(like.date), strict=True)
            if a is not None and b is not None
        )
    return (
        convert(value.number, value.unit, like.unit)
        if convertible(value.unit, like.unit)
        else value.number,
    )


def _of_readings(stated: Value, given: Value) -> Bearing:
    if "identifier" in (stated.kind, given.kind):
        if stated.name == given.name:
            return Bearing.FOLLOWS
        return _of_identifiers(stated, given)
    if stated.kind != given.kind:
        bare, other = (stated, given) if stated.kind == "amount" else (given, stated)
        if {stated.kind, given.kind} == {"ordinal", "date"}:
            return (
                Bearing.UNCLEAR
                if (stated.number or stated.date.day) == (given.number or given.date.day)
                else Bearing.NONE
            )
        number = other.number / 60 % 12 if other.kind == "time" else other.number
        is_same = (
            bare.kind == "amount"
            and not bare.unit
            and other.kind != "date"
            and bare.number == number
        )
        return Bearing.UNCLEAR if is_same and not bare.counted else Bearing.NONE
    if stated.kind == "amount":
        return _of_amounts(stated, given)
    plain = (
        _of_dates(stated.date, given.date)
        if stated.kind == "date"
        else Bearing.FOLLOWS
        if stated.number == given.number
        else Bearing.DIFFERS
    )
    ours, theirs = _SIDES.get(stated.bound, 0), _SIDES.get(given.bound, 0)
    if plain == Bearing.NONE or (ours == theirs and "about" not in (stated.bound, given.bound)):
        return plain
    if plain == Bearing.FOLLOWS:
        return (
            Bearing.DIFFERS if ours * theirs < 0 else Bearing.UNCLEAR if ours != theirs else plain
        )
    is_inside = (
        ours
        and not theirs
        and plain == Bearing.DIFFERS
        and (_size(given, stated) > _size(stated, given)) == (ours > 0)
    )
    return Bearing.INSIDE if is_inside else Bearing.NONE


def _of_identifiers(stated: Value, given: Value) -> Bearing:
    ours, theirs = (
        re.findall(r"\d+(?:\.\d+)*", value.name) or [f"{value.number:g}"]
        for value in (stated, given)
    )
    if stated.kind != given.kind:
        return Bearing.UNCLEAR if ours == theirs and len(ours[0]) > 2 else Bearing.NONE
    if (
        stated.name.endswith(given.name)
        or given.name.endswith(stated.name)
        or given.name.startswith(f"{stated.name}.")
    ):
        return Bearing.UNCLEAR
    if re.sub(r"[\d.]+", "0", stated.name) == re.sub(r"[\d.]+", "0", given.name):
        return Bearing.DIFFERS
    return Bearing.UNCLEAR if ours == theirs and len(ours[0]) > 2 else Bearing.NONE


def _of_dates(stated: Date, given: Date) -> Bearing:
    # A fiscal quarter need not hold the calendar's months, so they may agree but never differ.
    given = _filled(given)
    shared = {
        field: ours == theirs
        for field, ours, theirs in zip(Date._fields, stated, given, strict=True)
        if ours is not None and theirs is not None
    }
    if not all(shared.values()):
        return Bearing.NONE if given.month and not shared.get("quarter", True) else Bearing.DIFFERS
    if len(shared) == sum(field is not None for field in stated):
        return Bearing.FOLLOWS
    is_its_weekday = (
        given.month is None
        and given.weekday is not None
        and given.weekday == _filled(stated).weekday
    )
    return Bearing.UNCLEAR if shared or is_its_weekday else Bearing.NONE


def _filled(date: Date) -> Date:
    """A date with all that follows from it."""
    decade, year, quarter, month, day, weekday = date
    if year and month and day and weekday is None:
        weekday = (datetime.date(year, month, 1).weekday() + day - 1) % 7
    return Date(
        year // 10 * 10 if year else decade,
        year,
        (month + 2) // 3 if month else quarter,
        month,
        day,
        weekday,
    )


def _of_amounts(stated: Value, given: Value) -> Bearing:
    number, step, is_same = given.number, given.step, isclose(stated.number, given.number)
    if not (stated.unit and given.unit) and stated.unit != given.unit:
        if (given if stated.unit else stated).counted:
            return Bearing.UNCLEAR if is_same and stated.number > 12 else Bearing.NONE
        if stated.unit == "percent" and isclose(stated.number, number * 100) and number < 1:
            return Bearing.UNCLEAR
        plain = _of_numbers(stated, number, step, given.bound)
        # A bare number may be in any unit.
        is_open = stated.unit and QUANTITY[stated.unit] != "money"
        return (
            Bearing.NONE
            if plain == Bearing.INSIDE or (is_open and plain == Bearing.DIFFERS)
            else plain
        )
    if not convertible(given.unit, stated.unit):
        return (
            Bearing.DIFFERS
            if is_same and QUANTITY[given.unit] == QUANTITY[stated.unit]
            else Bearing.NONE
        )
    number = convert(given.number, given.unit, stated.unit)
    step = convert(given.number + step, given.unit, stated.unit) - number
    if stated.per and given.per and stated.per != given.per:
        if is_same or not convertible(given.per, stated.per):
            return Bearing.DIFFERS if is_same else Bearing.NONE
        scale = convert(1, stated.per, given.per)
        plain = _of_numbers(stated, number * scale, 0, given.bound)
        return plain if plain == Bearing.FOLLOWS else Bearing.NONE
    plain = _of_numbers(
        stated, number, step if given.unit != stated.unit or step > 1 else 0, given.bound
    )
    # Months differ in length, and a gigabyte may have 1,024 megabytes.
    if (
        plain == Bearing.DIFFERS
        and given.unit != stated.unit
        and isclose(stated.number, number, rel_tol=0.03)
    ):
        return Bearing.UNCLEAR
    return plain


def _of_numbers(stated: Value, number: float, step: float, bound: str) -> Bearing:
    """How a number in the claim's unit, good to `step`, bears on the claim's."""
    gap, size = abs(stated.number - number), abs(number)
    ours, theirs = _SIDES.get(stated.bound, 0), _SIDES.get(bound, 0)
    is_equal = isclose(stated.number, number, abs_tol=1e-12)
    zeros = (
        10 ** len(re.findall(r"0*$", f"{stated.number:.0f}")[0])
        if stated.step >= 1 and stated.number
        else 0
    )
    grain = max(stated.step, zeros if size >= 1000 or stated.bound else 0)
    is_rounded = gap <= grain * 0.5000001 and gap <= size * (
        _SLACK if grain == stated.step else _SLACK / 2
    )
    if ours * theirs < 0:
        return Bearing.DIFFERS if is_equal else Bearing.NONE
    if is_equal:
        is_beyond = (bound in ("over", "under") and not ours) or (
            stated.bound in ("over", "under") and not theirs
        )
        return Bearing.UNCLEAR if is_beyond else Bearing.FOLLOWS
    if ours and (number - stated.number) * ours > 0:
        # "Within 60 days" is another rule than "within 30 days", whatever logic says.
        if stated.bound in ("over", "under") and gap < max(grain, size * _SLACK):
            return Bearing.FOLLOWS
        if not theirs or (stated.bound == "over" and size > 100):
            return Bearing.INSIDE
    if (is_rounded and not ours) or (stated.bound == "about" and gap <= size * _SLACK):
        return Bearing.FOLLOWS
    if theirs and not ours and (stated.number - number) * theirs > 0:
        return Bearing.NONE if gap > size * 2 * _SLACK else Bearing.UNCLEAR
    is_estimate = "about" in (stated.bound, bound) and gap <= size * (
        2 * _SLACK if stated.bound else _SLACK
    )
    is_cut = gap < stated.step * 0.999 and gap <= size / 4
    is_near = (
        is_cut
        or gap <= min(step / 2, size * _SLACK)
        or (gap < zeros and size > 100 and gap <= size * _SLACK / 4)
    )
    return Bearing.UNCLEAR if is_estimate or is_near else Bearing.DIFFERS
