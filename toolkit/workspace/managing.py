"""The methods that look after the file and the cache."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from toolkit.db import connection
from toolkit.db.gateway import steps_in
from toolkit.result import Result

if TYPE_CHECKING:
    from toolkit.db.migrate import Migration

from toolkit.workspace.base import Base, Names, name_list, text_or_none


class Managing(Base):
    def info(self, *, views: bool = False) -> Result:
        """What the database holds, or with `views` the columns of its public views."""
        with connection.reading(self.path) as db:
            return db.select("catalog/columns" if views else "catalog/contents")

    def check(self) -> Result:
        """Run the integrity queries: one row for each, with its number of problems."""
        with connection.reading(self.path) as db:
            return Result.of([row for step in steps_in("integrity") for row in db.select(step)])

    def remove(
        self, *, datasets: Names = None, systems: Names = None, corpora: Names = None
    ) -> Result:
        """Remove datasets, or systems, or, given both, just those systems' runs on them."""
        from toolkit.building.removal import remove, remove_corpora

        with connection.writing(self.path) as db, db.transaction():
            removed = remove_corpora(db, name_list(corpora)) if corpora else []
            if datasets or systems or not corpora:
                removed += remove(db, name_list(datasets), name_list(systems))
            return Result.of(removed)

    def migrate(self) -> Migration:
        """Bring a file from an earlier release up to date, after backing it up."""
        from toolkit.db.migrate import migrate

        return migrate(self.path)

    def resources(self, parser: str | os.PathLike[str] | None = None) -> Result:
        """Fetch whatever a build would, and say where each resource lies."""
        from toolkit.building.prefetch import prefetch

        return Result.of(prefetch(text_or_none(parser)))
