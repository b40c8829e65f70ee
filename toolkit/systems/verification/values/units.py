"""Units and currencies: their spellings, and conversion."""

import re
from functools import cache
from typing import Any

from toolkit.systems.verification.values.words import EMPTY, TABLES, spellings

QUANTITY = {unit: quantity for quantity, units in TABLES["units"].items() for unit in units}
_UNITS = {key: unit for units in TABLES["units"].values() for key, unit in spellings(units).items()}
_PARTS = re.compile(r"[ \xa0-]?(?:[^\W\d_]\w{0,19}|[^\w\s-])")
_DOLLARS = ("USD", "CAD", "AUD", "NZD", "HKD", "SGD")
# What one of the first is in the second, where Pint cannot say.
_FACTORS = {
    **{("dollar", code): 1.0 for code in _DOLLARS},
    **{("cent", code): 0.01 for code in ("dollar", "EUR", *_DOLLARS)},
    **{("degree", scale): 1.0 for scale in ("degC", "degF")},
    ("pound", "GBP"): 1.0,
    ("penny", "GBP"): 0.01,
    ("percentage_point", "percent"): 1.0,
    ("basis_point", "percent"): 0.01,
    ("basis_point", "percentage_point"): 0.01,
}


def unit_named(written: str) -> str:
    """The unit with this spelling, or the empty string."""
    lower = written.lower()
    if written in _UNITS or len(written) == 1:
        return _UNITS.get(written, "liter" if written == "L" else "")
    return _UNITS.get(lower) or _UNITS.get(
        lower.removesuffix("s") if len(lower) > 2 and lower not in EMPTY else "", ""
    )


def unit_at(text: str, start: int) -> tuple[str, int]:
    """The longest unit that is written at a position, if any, and where it ends."""
    found, end = ("", start), start
    for _ in range(4):
        if not (part := _PARTS.match(text, end)):
            break
        end = part.end()
        if unit := unit_named(text[start:end].lstrip(" \xa0-")):
            found = unit, end
    return found


def convertible(unit: str, into: str) -> bool:
    """Whether `convert` can turn one unit into the other."""
    if unit == into or (unit, into) in _FACTORS or (into, unit) in _FACTORS:
        return True
    quantity = QUANTITY.get(unit, "money")
    is_physical = quantity not in ("money", "share") and "degree" not in (unit, into)
    return is_physical and quantity == QUANTITY.get(into)


def convert(number: float, unit: str, into: str) -> float:
    """A number of one unit in another."""
    scale, offset = _conversion(unit, into)
    return number * scale + offset


@cache
def _conversion(unit: str, into: str) -> tuple[float, float]:
    if unit == into:
        return 1, 0
    if (unit, into) in _FACTORS:
        return _FACTORS[unit, into], 0
    if (into, unit) in _FACTORS:
        return 1 / _FACTORS[into, unit], 0
    zero, one = (_registry().Quantity(number, unit).to(into).magnitude for number in (0, 1))
    return one - zero, zero


@cache
def _registry() -> Any:
    import pint  # with its definitions, half a second

    return pint.UnitRegistry()
