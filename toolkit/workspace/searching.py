"""The method that finds support for claims."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from toolkit.db import connection
from toolkit.errors import ToolkitError, UsageError
from toolkit.result import Result
from toolkit.workspace.base import Base, Names, name_list


class Searching(Base):
    def search(
        self,
        hypothesis: str | Iterable[str] | None = None,
        *,
        file: str | os.PathLike[str] | None = None,
        top: int = 5,
        system: str | None = None,
        within: Names = None,
    ) -> Result:
        """The stored texts that best support a claim, each of several, or each sentence of a file.

        `system` is by default `evidence`, or `dep-partial` for another language than English.
        `within` names the corpora or datasets to search.
        """
        from toolkit.building import searching
        from toolkit.building.additions import Additions
        from toolkit.systems import registry

        if (hypothesis is None) == (file is None):
            raise UsageError("Give either a hypothesis or --file.")
        with connection.reading(self.path) as db:
            collections = name_list(within)
            stored = searching.parser_of(db, collections)
            parser = self._parser(stored["parser_source"])
            if parser.signature != stored["parser"]:
                raise ToolkitError(
                    f"The texts were parsed by {stored['parser']}, and the parser is now "
                    f"{parser.signature}. Run their `toolkit build-db` again."
                )
            default = "evidence" if parser.language == "en" else "dep-partial"
            definition, added = registry.find(db, system or default), Additions()
            added.take_up(db, parser.language)
            claims = (
                searching.claims_in(Path(file), parser.language) if file else name_list(hypothesis)
            )
            search = searching.Search(
                db, self._scratch(), collections, parser, definition, added, top
            )
            return searching.as_result(search.hits(claims))
