"""What the parts of `Workspace` share."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from toolkit.building.judging import Judge
    from toolkit.db.gateway import Database
    from toolkit.parsing.parsers import Parser

Names = str | Iterable[str] | None


class Base:
    """The path of a database, and what `judge` keeps warm."""

    def __init__(self, db: str | os.PathLike[str] | None = None) -> None:
        self.path = Path(db or os.environ.get("TOOLKIT_DB") or "entailment.duckdb").expanduser()
        self._judge: Judge | None = None
        self._search_scratch: Database | None = None
        self._parsers: dict[str, Parser] = {}

    def __repr__(self) -> str:
        return f"Workspace({str(self.path)!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Free the memory that `judge` holds. The workspace stays usable."""
        self._judge = self._search_scratch = None

    def _parser(self, source: str) -> Parser:
        from toolkit.parsing import parsers

        if source not in self._parsers:
            self._parsers[source] = parsers.find(source)
        return self._parsers[source]

    def _scratch(self) -> Database:
        from toolkit.db import connection
        from toolkit.systems import runs

        if self._search_scratch is None:
            self._search_scratch = connection.in_memory()
            runs.prepare(self._search_scratch)
        return self._search_scratch


def name_list(given: Names) -> list[str]:
    return [given] if isinstance(given, str) else list(dict.fromkeys(given or ()))


def text_or_none(given: str | os.PathLike[str] | None) -> str | None:
    return None if given is None else os.fspath(given)


def path_or_none(given: str | os.PathLike[str] | None) -> Path | None:
    return None if given is None else Path(given)


def source_of(given: object) -> object:
    return Path(given).expanduser() if isinstance(given, str | os.PathLike) else given
