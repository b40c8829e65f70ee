"""The methods that ask about pairs and decisions."""

from __future__ import annotations

import logging
import os
from collections.abc import Mapping
from contextlib import ExitStack, nullcontext, suppress
from typing import TYPE_CHECKING, Any

from toolkit.db import adhoc, catalog, connection
from toolkit.errors import ToolkitError, UsageError
from toolkit.result import Result

if TYPE_CHECKING:
    from toolkit.analysis.explanation import Explanation

from toolkit.workspace.base import Base, name_list, path_or_none, text_or_none

log = logging.getLogger(__name__)


class Asking(Base):
    def sql(
        self,
        query: str | None = None,
        params: Mapping[str, object] | None = None,
        *,
        saved: str | None = None,
        queries: str | os.PathLike[str] | None = None,
        write: bool = False,
    ) -> Result:
        """Run a query, or the one `saved` under a name. `params` binds each `$name` in it."""
        if (query is None) == (saved is None):
            raise UsageError("Give either a query or the name of a saved one.")
        text = str(query) if saved is None else adhoc.saved_query(saved, path_or_none(queries))
        with (connection.writing if write else connection.reading)(self.path) as db:
            rows = adhoc.run(db, text, params or {}, write=write)
        if write:
            self._refresh_slices()
        return rows

    def saved_queries(self, queries: str | os.PathLike[str] | None = None) -> Result:
        """The saved queries, a line each: built in, in `TOOLKIT_QUERIES` and in that folder."""
        return adhoc.listing(path_or_none(queries))

    def _refresh_slices(self) -> None:
        from toolkit.analysis import slices

        # A new connection, so that the query's temporary tables and settings have no say.
        try:
            with connection.opened(self.path, write=True) as db:
                slices.refresh(db)
        except ToolkitError as error:
            log.warning("The query ran, but the saved slices were not refreshed. %s", error)

    def explain(self, dataset: str, pair_id: str | int, system: str | None = None) -> Explanation:
        """A stored decision with its evidence; by default that of the first system scored."""
        from toolkit.analysis.explanation import explain_run
        from toolkit.reporting import pair_page
        from toolkit.systems import registry

        with connection.reading(self.path) as db:
            runs = catalog.scored_runs(db, name_list(system), [dataset])
            if not runs:
                raise ToolkitError(f"No system is scored on {dataset}. Run `toolkit score dep`.")
            explanation = explain_run(db, runs[0], str(pair_id))[0]
            every_run = catalog.scored_runs(db, (), [dataset])
            return pair_page.drawable(db, explanation, every_run, registry.definitions(db))

    def judge(
        self,
        text: str,
        hypothesis: str,
        system: str = "evidence",
        *,
        parser: str | os.PathLike[str] | None = None,
        **settings: Any,
    ) -> Explanation:
        """Decide on a new pair and store nothing. A built-in system needs no database."""
        from toolkit.building import additions, judging
        from toolkit.resources import pipelines
        from toolkit.systems import registry

        chosen = self._parser(text_or_none(parser) or pipelines.DEFAULT)
        added, settings = additions.split(settings)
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
            if db:
                added.take_up(db, chosen.language)
        return judging.decide(self._scratch(), text, hypothesis, definition, chosen, added)
