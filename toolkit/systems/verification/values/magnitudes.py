"""Compares two amounts: their units, rates, bounds and precision."""

from dataclasses import replace
from math import isclose

from toolkit.systems.verification.values.units import QUANTITY, convert, convertible
from toolkit.systems.verification.values.value import Bearing, Value

# The share by which a rounded figure, or an estimate, may be off.
_SLACK = 0.1
_STRICT = ("over", "under")


def of_amounts(stated: Value, given: Value) -> Bearing:
    """How a source's amount bears on a claim's."""
    if bool(stated.unit) != bool(given.unit):
        return _without_unit(stated, given)
    has_other_rate = stated.per and given.per and stated.per != given.per
    is_same = isclose(stated.number, given.number)
    if not convertible(given.unit, stated.unit):
        is_swapped = is_same and QUANTITY[given.unit] == QUANTITY[stated.unit]
        return Bearing.DIFFERS if is_swapped else Bearing.NONE
    if has_other_rate and (is_same or not convertible(stated.per, given.per)):
        return Bearing.DIFFERS if is_same else Bearing.NONE
    if given.unit == stated.unit and not has_other_rate:
        return _of_numbers(stated, given)
    number = convert(given.number, given.unit, stated.unit)
    step = convert(given.number + given.step, given.unit, stated.unit) - number
    number *= convert(1, stated.per, given.per) if has_other_rate else 1
    found = _of_numbers(stated, replace(given, number=number, step=step))
    if has_other_rate:  # a year may cost less than twelve months
        return found if found == Bearing.FOLLOWS else Bearing.NONE
    # Months differ in length, and a gigabyte may have 1,024 megabytes.
    return (
        max(found, Bearing.UNCLEAR)
        if isclose(stated.number, number, rel_tol=0.03) and stated.side == given.side
        else found
    )


def _without_unit(stated: Value, given: Value) -> Bearing:
    if (given if stated.unit else stated).counted:
        is_telling = stated.number == given.number > 12
        return Bearing.UNCLEAR if is_telling else Bearing.NONE
    if stated.unit == "percent" and given.number < 1 and isclose(stated.number, given.number * 100):
        return Bearing.UNCLEAR
    found = _of_numbers(stated, given)
    # A bare number may be in any unit, so it contradicts only a sum of money.
    is_open = QUANTITY.get(stated.unit, "money") != "money" and found == Bearing.DIFFERS
    return Bearing.NONE if is_open or found == Bearing.INSIDE else found


def _of_numbers(stated: Value, given: Value) -> Bearing:
    gap, size = abs(stated.number - given.number), abs(given.number)
    is_equal = isclose(stated.number, given.number, abs_tol=1e-12)
    if stated.side * given.side < 0:
        return Bearing.DIFFERS if is_equal else Bearing.NONE
    if is_equal:
        is_beyond = stated.side != given.side and (
            stated.bound in _STRICT or given.bound in _STRICT
        )
        return Bearing.UNCLEAR if is_beyond else Bearing.FOLLOWS
    if stated.number == -given.number and QUANTITY.get(stated.unit) != "temperature":
        return Bearing.UNCLEAR  # "fell 5%" for "-5%"
    if (given.number - stated.number) * stated.side > 0:
        # "Within 60 days" is another rule than "within 30 days", whatever logic says.
        if not given.side or (stated.bound in _STRICT and (stated.counted or gap <= size * _SLACK)):
            return Bearing.INSIDE
        return Bearing.UNCLEAR if stated.bound == "over" and size > 100 else Bearing.DIFFERS
    if not stated.side and _is_rounded(stated, gap, size):
        return Bearing.FOLLOWS
    if not stated.side and (stated.number - given.number) * given.side > 0:
        return Bearing.UNCLEAR if gap <= size * 2 * _SLACK else Bearing.NONE
    return Bearing.UNCLEAR if _is_near(stated, given, gap, size) else Bearing.DIFFERS


def _is_rounded(stated: Value, gap: float, size: float) -> bool:
    if stated.bound == "about" or gap <= stated.step * 0.5000001:
        return gap <= size * _SLACK
    return size >= 1000 and gap <= min(_zeros(stated), size * _SLACK) / 2


def _is_near(stated: Value, given: Value, gap: float, size: float) -> bool:
    """Whether an estimate, a cut-off digit or the source's own rounding may explain the gap."""
    if "about" in (stated.bound, given.bound):
        return gap <= size * _SLACK * (2 if stated.bound == "about" else 1)
    return (
        0 < size - abs(stated.number) < min(stated.step * 0.999, size / 4)
        or (given.step > 1 and gap <= min(given.step / 2, size * _SLACK))
        or (size > 100 and gap < min(_zeros(stated), size * _SLACK / 4))
    )


def _zeros(value: Value) -> float:
    """What the digit before the closing zeros is worth. A bare number, as of a port, is exact."""
    if value.step < 1 or (value.text.isdigit() and not value.counted):
        return 0
    figures = f"{value.number:.0f}"
    return 10.0 ** (len(figures) - len(figures.rstrip("0")))
