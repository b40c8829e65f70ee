"""Puts a JSON record into words, so that each value stands with its keys."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

_PROSE = 120  # characters, from which a value is read as sentences
_FIELDS = 6  # in one line
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z]{2})|_+")


class Block(NamedTuple):
    """A paragraph, or a row of fields, under its heading."""

    heading: str
    text: str
    is_row: bool = False


def blocks(value: object, keys: Sequence[str] = (), owner: str = "") -> Iterator[Block]:
    """What lies under some keys. `owner` names the record that it is a part of."""
    heading = ", ".join(filter(None, (owner, " ".join(keys[-2:]))))
    if isinstance(value, list) and not _is_plain(value):
        for item in value:
            yield from blocks(item, keys, owner)
    elif isinstance(value, Mapping):
        # A null says nothing, and a model takes the bare name of its field for a yes.
        fields = {_name(key): each for key, each in value.items() if each not in (None, "")}
        if len(fields) == 2 and "value" in fields:  # such as {"name": "Size", "value": "6 inches"}
            content = fields.pop("value")
            fields = {str(*fields.values()).strip() or "value": content}
        # Its first text mostly tells a record from its siblings, so each of its lines has that.
        title = next((k for k, each in fields.items() if _is_title(each)), None)
        plain = [key for key, each in fields.items() if _is_plain(each)]
        for start in range(0, len(plain), _FIELDS):
            some = dict.fromkeys([*filter(None, [title]), *plain[start : start + _FIELDS]])
            yield Block(heading, "; ".join(f"{key}: {_said(fields[key])}" for key in some), True)
        for key in (key for key in fields if key not in plain):
            yield from blocks(
                fields[key],
                [*keys, key][-1:] if title else [*keys, key],
                fields[title] if title else owner,
            )
    else:
        yield Block(heading, _said(value))


def _is_title(value: object) -> bool:
    is_text = isinstance(value, str) and any(map(str.isalpha, value)) and "_" not in value
    return is_text and _is_plain(value)


def _is_plain(value: object) -> bool:
    if isinstance(value, list):
        return all(map(_is_plain, value)) and len(_said(value)) <= _PROSE
    return not isinstance(value, Mapping) and len(str(value)) <= _PROSE


def _name(key: str) -> str:
    words = _HUMP.sub(" ", key).split()
    return " ".join(word.lower() if len(words) > 1 and word.istitle() else word for word in words)


def _said(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, map(_said, value))) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)
