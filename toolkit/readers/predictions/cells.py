"""The values in a file of predictions."""

import ast
import json
import math
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from toolkit.readers.columns import at
from toolkit.readers.records import cell_text

SAMPLED = 200  # cells, by which a column is judged
NO_NUMBER = "is no finite number"
_DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+([eE][-+]?\d+)?\s*%?")
_LONGEST_LITERAL = 10_000


class Column(NamedTuple):
    """A value for each row, or None where it has none."""

    name: str
    values: list[str | None]


def cell(fields: Mapping[str, object], name: str) -> object:
    """A row's value under a name or a dotted path; None for no name."""
    return fields[name] if name in fields else at(fields, name)


def mostly(test: Callable[[object], object], cells: Iterable[object]) -> bool:
    """What a column is goes by most of its cells, so that a stray one is reported as a bad row."""
    passed = [bool(test(each)) for each in cells if cell_text(each)]
    return 2 * sum(passed) > len(passed)


def number(value: object) -> float:
    """A cell's value. Raises ValueError unless it is a finite number."""
    found = _float(value)
    if found is None or not math.isfinite(found):
        raise ValueError(f"{cell_text(value)[:40]!r} {NO_NUMBER}")
    return found


def optional_number(value: object) -> float | None:
    """A cell's value, or None for an empty cell."""
    return number(value) if cell_text(value) else None


def is_number(value: object) -> bool:
    """Whether a cell is written as a number, finite or not."""
    return _float(value) is not None


def from_percent(value: float) -> float:
    """The same digits as a share, which dividing a float would not always give."""
    return float(Decimal(repr(value)).scaleb(-2))


def label_text(value: object) -> str:
    """A label, with Hugging Face's `LABEL_2` as plain 2."""
    return re.sub(r"(?i)^label_", "", cell_text(value))


def structure(value: object) -> object:
    """A list or mapping that JSON, Python or NumPy printed into a cell; any other cell as it is."""
    if not isinstance(value, str) or not value.lstrip().startswith(("[", "{")):
        return value
    if len(value) <= _LONGEST_LITERAL:
        if all(map(is_number, words := value.strip("[] \n").split())) and "," not in value:
            return words
        for load in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return load(value.strip())
    return value


def _float(value: object) -> float | None:
    if type(value) is float:
        return value
    text = cell_text(value)
    if _DECIMAL_COMMA.fullmatch(text):
        text = text.replace(",", ".")
    try:
        return from_percent(float(text[:-1])) if text.endswith("%") else float(text)
    except ValueError:
        return None
