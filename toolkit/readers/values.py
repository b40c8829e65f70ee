"""A row's values in the form in which they are stored."""

import json
import math
import unicodedata
from collections.abc import Mapping
from typing import Any

from toolkit.readers import columns
from toolkit.readers.records import LONGEST_HYPOTHESIS, LONGEST_TEXT, Record, cell_text

_LONGEST = {"text": LONGEST_TEXT, "hypothesis": LONGEST_HYPOTHESIS}
_ENCODER = json.JSONEncoder(ensure_ascii=False, sort_keys=True, default=str)


def sentence(side: str, value: object) -> str:
    """A text or hypothesis as it is stored. Raises ValueError if it cannot be one."""
    if isinstance(value, list | tuple):
        if not all(isinstance(each, str | None) for each in value):
            raise ValueError(
                f"the {side} is a list of something other than sentences "
                f"(--{side}-column takes a path, such as NAME.0.text)"
            )
        value = " ".join(filter(None, map(cell_text, value)))
    if isinstance(value, dict | bytes):
        raise ValueError(f"the {side} is a {type(value).__name__}, not text")
    text = composed(cell_text(value))
    if not text:
        raise ValueError(f"the {side} is empty")
    if not is_unicode(text):
        raise ValueError(f"the {side} is not valid Unicode")
    if len(text) > _LONGEST[side]:
        raise ValueError(
            f"the {side} has {len(text):,} characters; the limit is {_LONGEST[side]:,}"
        )
    return text


def is_unicode(text: str) -> bool:
    """False for a lone surrogate, which is what Python makes of a byte that it cannot decode."""
    try:
        text.encode()
    except UnicodeError:
        return False
    return True


def composed(text: str) -> str:
    """Text with each accent and its letter as one character."""
    return unicodedata.normalize("NFC", text)


def meta(fields: Mapping[str, object], layout: Mapping[str, str]) -> str:
    """The fields that have no role. A genre that serves as the task is a genre still."""
    used = {name for role, name in layout.items() if role != "task" or name.lower() == "task"}
    rest: Any = fields
    for path in used - fields.keys():
        rest = columns.without(rest, path) or {}
    return _json(
        {
            name: composed(value.strip()) if isinstance(value, str) else value
            for name, value in rest.items()
            if name not in used and cell_text(value)
        }
    )


def content(record: Record) -> str:
    """A bad row as it stood."""
    text = record.raw.rstrip("\r\n") or _json(record.fields)
    return text.encode(errors="backslashreplace").decode()


def _json(fields: Mapping[str, object]) -> str:
    return _ENCODER.encode(_plain(fields)) if fields else "{}"


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if hasattr(value, "tolist"):  # NumPy's arrays and scalars
        return _plain(value.tolist())
    return None if isinstance(value, float) and not math.isfinite(value) else value
