"""Joins two neighbouring values into a range, or lends one what the other says for both."""

import re
from dataclasses import replace

from toolkit.systems.verification.values.units import QUANTITY, convertible
from toolkit.systems.verification.values.value import Value

_LINK = re.compile(r" ?[-\u2013\u2014] ?|[ -]to[ -]| through | and | or ")


def joined(text: str, first: Value, last: Value) -> list[Value]:
    """Two neighbours as one range, or else as two values."""
    if spaced := [other for other in first.others if other.end > last.start]:
        return [first, replace(last, others=(*last.others, *spaced))]
    link = _LINK.fullmatch(text, first.end, last.start)
    if not link or first.ends:
        return [first, last]
    if first.date.year and re.fullmatch(r"\d{4}.\d\d", both := text[first.start : last.end]):
        year, month = int(both[:2] + last.text), int(last.text)
        if year <= first.date.year and 1 <= month <= 12:
            return [
                Value(first.start, last.end, both, "date", date=first.date._replace(month=month))
            ]
        year += 100 * (year < first.date.year)
        last = Value(last.start, last.end, last.text, "date", date=first.date._replace(year=year))
    low, high = _completed(first, last), _completed(last, first)
    if low.kind != high.kind or low.kind == "identifier" or not convertible(low.unit, high.unit):
        return [first, last]
    before = text[max(0, first.start - 8) : first.start].lower()
    # "From 380 to 310" may be a change, whose two values are each stated.
    is_change = link[0] == " to " and before.endswith(("from ", "by "))
    if is_change or link[0] == " or " or (link[0] == " and " and before != "between "):
        return [low, high]
    start = first.start - len(before) * (before == "between ")
    return [replace(high, start=start, text=text[start : high.end], ends=(low, high), others=())]


def _completed(value: Value, other: Value) -> Value:
    """An end of "5 to 7 days", "$2-3 million", "9-11 am" or "May 3-5", with what it leaves out."""
    if value.kind != "amount" or value.counted:
        return value
    is_first, number, also = value.start < other.start, value.number, (value, *value.others)
    if is_first and other.kind == "time" and not value.unit and number in range(1, 13):
        minutes = other.number - ((other.number - number * 60) % 720 or 720)
        return replace(value, kind="time", number=minutes % 1440, others=also)
    day = other.date.day
    if day and not value.unit and number in (range(1, day) if is_first else range(day + 1, 32)):
        date = other.date._replace(day=int(number), weekday=None)
        return replace(value, kind="date", date=date, others=also)
    if is_first:
        return _in_unit(value, other) if other.kind == "amount" else value
    is_price = QUANTITY.get(other.unit) == "money" and value.start - other.end == 1
    return replace(value, unit=value.unit or other.unit) if is_price else value


def _in_unit(first: Value, last: Value) -> Value:
    scales = (scale for scale in (1e12, 1e9, 1e6) if last.step * 1000 >= scale and first.step <= 1)
    scale = next((scale for scale in scales if first.number * scale <= last.number * 10), 1)
    unit = first.unit or last.unit
    # In "aged 40 and 5 kg" the first is no weight.
    others = first.others if (scale, unit) == (1, first.unit) else (first, *first.others)
    first = replace(first, number=first.number * scale, step=first.step * scale, others=others)
    return replace(first, unit=unit, per=first.per or last.per, counted=last.counted)
