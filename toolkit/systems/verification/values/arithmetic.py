"""Whether a figure can be worked out from others."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from toolkit.lexicon.stems import stems_of
from toolkit.systems.verification.values.comparing import bearing
from toolkit.systems.verification.values.units import QUANTITY, convert, convertible
from toolkit.systems.verification.values.value import Bearing, Date, Value

_LIST = re.compile(r"(?:, [^,.;:]{1,40}?){0,20},? and |(?<=:) [^,;:]{1,40}(?:, [^,;:]{1,40}){1,20}")
_SEPARATOR = re.compile(r",? and |, ")


def is_derived(stated: Value, operands: Sequence[Value], is_reckoned: bool) -> bool:
    """Whether one step of arithmetic on the operands gives the stated value.

    A total may be stated like any figure, but a difference needs a claim that says so.
    """
    if stated.kind not in ("amount", "date"):
        return False
    return any(
        bearing(stated, result) == Bearing.FOLLOWS
        for result in _results(stated, operands, is_reckoned)
    )


def is_count(stated: Value, claim: str, lines: Sequence[str]) -> bool:
    """Whether that many lines name what is counted, or that many things are listed with it."""
    if stated.kind != "amount" or stated.unit or not (noun := set(stems_of(stated.counted))):
        return False
    naming = [line for line in lines if not noun.isdisjoint(stems_of(line))]
    lists = [found for text in (claim[stated.end :], *naming) for found in _LIST.findall(text)]
    return stated.number in (len(naming), *(len(_SEPARATOR.findall(found)) + 1 for found in lists))


def _results(stated: Value, operands: Sequence[Value], is_reckoned: bool) -> Iterator[Value]:
    def result(number: float, unit: str = stated.unit) -> Value:
        return Value(0, 0, "", "amount", number, unit=unit)

    amounts = [value for value in operands if value.kind == "amount"]
    years = [value.date.year for value in operands if value.date.year]
    if stated.kind == "date":
        spans = [int(value.number) for value in amounts if value.unit == "year"]
        for year in (year + sign * span for year in years for span in spans for sign in (1, -1)):
            yield replace(result(0), kind="date", date=Date(year=year))
        return
    alike = [
        convert(value.number, value.unit, stated.unit)
        for value in amounts
        if convertible(value.unit, stated.unit)
    ]
    if len(alike) > 2:
        yield from (result(sum(alike)), result(sum(alike) / len(alike)))
    for one, other in combinations(alike, 2):
        yield result(one + other)
        if is_reckoned:
            yield result(abs(one - other))
    for first, second in combinations(amounts, 2):
        one, other = first.number, second.number
        if first.unit == second.unit and one and other:
            for ratio in (one / other, other / one):
                if stated.unit == "percent":
                    yield from (result(100 * ratio), result(100 * abs(ratio - 1)))
                elif stated.counted.startswith("times"):
                    yield result(ratio)
        for (size, unit), factor in (((one, first.unit), second), ((other, second.unit), first)):
            if factor.unit == "percent" and unit != "percent":
                share = factor.number / 100
                yield from (result(size * part, unit) for part in (share, 1 - share, 1 + share))
            elif (
                is_reckoned
                and unit not in ("", factor.unit)
                and QUANTITY.get(factor.unit, "time") == "time"
            ):
                yield result(size * factor.number, unit)
    for value in amounts:
        if value.unit == stated.unit == "percent":
            yield result(100 - value.number)
        if stated.per and value.number and convertible(value.unit, stated.per):
            times = convert(1, stated.per, value.unit) / value.number
            yield from (result(times * size) for size in (alike if stated.unit else [1]))
    if QUANTITY.get(stated.unit) == "time":
        yield from (result(abs(one - other), "year") for one, other in combinations(years, 2))
        times_of_day = [value.number for value in operands if value.kind == "time"]
        yield from (
            result((end - start) % 1440, "minute") for start, end in combinations(times_of_day, 2)
        )
