"""The word lists of `words.toml`."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
EMPTY = frozenset(TABLES["empty"].split())
JOINING = frozenset(TABLES["joining"].split())


def spellings(table: dict[str, str]) -> dict[str, str]:
    """What each spelling of a table stands for."""
    return {written: name for name, listed in table.items() for written in listed.split(", ")}


def any_of(phrases: Iterable[str]) -> str:
    """A pattern that matches the longest of the phrases."""
    return "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
