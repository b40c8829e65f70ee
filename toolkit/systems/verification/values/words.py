"""The word lists of `words.toml`."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
RANKS: dict[str, int] = {word: rank for rank, word in enumerate(TABLES["ordinals"].split(), 1)}


@cache
def listed(name: str) -> frozenset[str]:
    """The words of a list."""
    return frozenset(TABLES[name].split())


EMPTY = listed("empty")


def spellings(table: dict[str, str]) -> dict[str, str]:
    """What each spelling of a table stands for."""
    return {written: name for name, ways in table.items() for written in ways.split(", ")}


def any_of(phrases: Iterable[str]) -> str:
    """A pattern that matches the longest of the phrases."""
    return "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
