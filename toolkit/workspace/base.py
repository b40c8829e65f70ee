"""What the parts of `Workspace` share."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from toolkit.building.scratch import Scratch
    from toolkit.parsing.parsers import Parser

Names = str | Iterable[str] | None


class Base:
    """The path of a database, and what `judge` and `search` keep warm."""

    def __init__(self, db: str | os.PathLike[str] | None = None) -> None:
        self.path = Path(db or os.environ.get("TOOLKIT_DB") or "entailment.duckdb").expanduser()
        self._warm: Scratch | None = None
        self._parsers: dict[str, Parser] = {}

    def __repr__(self) -> str:
        return f"Workspace({str(self.path)!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Free the memory that `judge` and `search` hold. The workspace stays usable."""
        self._warm = None

    def _parser(self, source: str) -> Parser:
        from toolkit.parsing import parsers

        if source not in self._parsers:
            self._parsers[source] = parsers.find(source)
        return self._parsers[source]

    def _scratch(self) -> Scratch:
        from toolkit.building.scratch import Scratch

        self._warm = self._warm or Scratch()
        return self._warm


def name_list(given: Names) -> list[str]:
    return [given] if isinstance(given, str) else list(dict.fromkeys(given or ()))


def text_or_none(given: str | os.PathLike[str] | None) -> str | None:
    return None if given is None else os.fspath(given)


def path_or_none(given: str | os.PathLike[str] | None) -> Path | None:
    return None if given is None else Path(given)


def source_of(given: object) -> object:
    return Path(given).expanduser() if isinstance(given, str | os.PathLike) else given
