"""The methods that write files for others."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from toolkit.db import connection

if TYPE_CHECKING:
    from toolkit.result import Result

from toolkit.workspace.base import Base, Names, name_list, path_or_none, text_or_none


class Publishing(Base):
    def report(
        self,
        out: str | os.PathLike[str],
        systems: Names = None,
        datasets: Names = None,
        *,
        slice: str | None = None,
        templates: str | os.PathLike[str] | None = None,
    ) -> Path:
        """Write the HTML report into a folder; return the path of its index."""
        from toolkit.reporting.site import write_site

        with connection.reading(self.path) as db:
            return write_site(
                db,
                Path(out).expanduser(),
                name_list(systems),
                name_list(datasets),
                text_or_none(slice),
                path_or_none(templates),
            )

    def export(
        self,
        out: str | os.PathLike[str],
        systems: Names = None,
        datasets: Names = None,
        *,
        views: Names = None,
    ) -> Result:
        """Write the public views into a folder, or one run into a file; list what was written."""
        from toolkit.reporting.export import export

        with connection.reading(self.path) as db:
            return export(
                db,
                Path(out).expanduser(),
                name_list(systems),
                name_list(datasets),
                name_list(views),
            )
