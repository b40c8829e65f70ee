"""The methods that measure systems, on all pairs or on slices."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from toolkit.db import connection
from toolkit.result import Result

if TYPE_CHECKING:
    pass

from toolkit.workspace.base import Base, Names, name_list


class Analysing(Base):
    def eval(
        self,
        systems: Names = None,
        datasets: Names = None,
        *,
        by: str | None = None,
        slice: str | None = None,
        ties: str = "expected",
    ) -> Result:
        """Metrics for each system and dataset, or for each value of `by` within them."""
        from toolkit.analysis.metrics import evaluate

        with connection.reading(self.path) as db:
            return evaluate(
                db, name_list(systems), name_list(datasets), by=by, slice_name=slice, ties=ties
            )

    def slices(self, datasets: Names = None) -> Result:
        """The built-in and saved slices, with their sizes."""
        from toolkit.analysis.slices import listing

        with connection.reading(self.path) as db:
            return listing(db, name_list(datasets))

    def add_slice(
        self,
        name: str,
        *,
        where: str | None = None,
        ids: str | os.PathLike[str] | Iterable[str | int] | None = None,
        dataset: str | None = None,
        replace: bool = False,
    ) -> Result:
        """Save a slice: a condition on `pairs` and `pair_features`, or ids, or a file of ids."""
        from toolkit.analysis.slices import add
        from toolkit.readers.ids import read

        listed = read(Path(ids)) if isinstance(ids, str | os.PathLike) else ids
        with connection.writing(self.path) as db:
            return add(
                db,
                name,
                where,
                None if listed is None else [*map(str, listed)],
                name_list(dataset),
                replace,
            )

    def remove_slice(self, name: str) -> None:
        """Delete a saved slice."""
        from toolkit.analysis.slices import remove

        with connection.writing(self.path) as db:
            remove(db, name)
