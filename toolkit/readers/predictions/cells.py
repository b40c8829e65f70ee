"""The values in a file of predictions."""

import math
import re

from toolkit.readers.records import cell_text


def number(cell: object) -> float:
    """A cell's value. Raises ValueError unless it is a finite number."""
    try:
        value = float(cell_text(cell))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise ValueError(f"{cell_text(cell)[:40]!r} is no finite number")
    return value


def optional_number(cell: object) -> float | None:
    """A cell's value, or None for an empty cell."""
    return number(cell) if cell_text(cell) else None


def is_number(cell: object) -> bool:
    """Whether a cell is written as a number, finite or not."""
    try:
        float(cell_text(cell))
    except ValueError:
        return False
    return True


def label_text(cell: object) -> str:
    """A label, with Hugging Face's `LABEL_2` as plain 2."""
    return re.sub(r"(?i)^label_", "", cell_text(cell))
