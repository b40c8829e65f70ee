"""The methods that ask about pairs and decisions."""

from __future__ import annotations

import os
from collections.abc import Mapping
from contextlib import ExitStack, nullcontext, suppress
from typing import TYPE_CHECKING, Any

from toolkit.db import adhoc, catalog, connection
from toolkit.errors import ToolkitError, UsageError
from toolkit.result import Result

if TYPE_CHECKING:
    from toolkit.analysis.explanation import Explanation

from toolkit.workspace.base import Base, name_list, text_or_none


class Asking(Base):
    def sql(
        self,
        query: str | None = None,
        params: Mapping[str, object] | None = None,
        *,
        saved: str | None = None,
        write: bool = False,
    ) -> Result:
        """Run a query, or the one `saved` under a name. `params` binds each `$name` in it."""
        if (query is None) == (saved is None):
            raise UsageError("Give either a query or the name of a saved one.")
        text = adhoc.saved_query(saved) if saved is not None else str(query)
        with (connection.writing if write else connection.reading)(self.path) as db:
            return adhoc.run(db, text, params or {}, write=write)

    def explain(self, dataset: str, pair_id: str | int, system: str | None = None) -> Explanation:
        """A stored decision with its evidence; by default that of the first system scored."""
        from toolkit.analysis.explanation import explain_run

        with connection.reading(self.path) as db:
            runs = catalog.scored_runs(db, name_list(system), [dataset])
            if not runs:
                raise ToolkitError(f"No system is scored on {dataset}. Run `toolkit score dep`.")
            return explain_run(db, runs[0], str(pair_id))[0]

    def judge(
        self,
        text: str,
        hypothesis: str,
        system: str = "dep",
        *,
        parser: str | os.PathLike[str] | None = None,
        **settings: Any,
    ) -> Explanation:
        """Decide on a new pair and store nothing. A built-in system needs no database."""
        from toolkit.building.judging import Judge
        from toolkit.parsing import parsers
        from toolkit.resources import pipelines
        from toolkit.systems import registry

        with ExitStack() as stack:
            # A built-in system takes up the user's words if it can, but needs no database.
            db = None
            with suppress(ToolkitError) if system in registry.BUILT_IN else nullcontext():
                db = (
                    stack.enter_context(connection.reading(self.path))
                    if self.path.exists()
                    else None
                )
            definition = registry.find(db, system).changed(None, settings)
            words = db.execute("select list, lemma from user_words") if db else []
        source = text_or_none(parser) or pipelines.DEFAULT
        if source not in self._parsers:
            self._parsers[source] = parsers.find(source)
        self._judge = self._judge or Judge()
        return self._judge.decide(text, hypothesis, definition, self._parsers[source], words)
