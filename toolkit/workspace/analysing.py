"""The methods that measure systems, on all pairs or on slices."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from toolkit.db import connection
from toolkit.result import Result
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

    def compare(
        self,
        a: str,
        b: str,
        dataset: str | None = None,
        *,
        by: str | None = "slice",
        slice: str | None = None,
        pairs: bool = False,
        seed: int = 0,
    ) -> Result:
        """Accuracy of `b` minus that of `a` on the pairs both decide: overall, then by group.

        With `pairs`, the pairs that `b` fixes and breaks instead.
        """
        from toolkit.analysis.comparison import changed_pairs, compare

        with connection.reading(self.path) as db:
            if pairs:
                return changed_pairs(db, a, b, dataset, slice_name=slice)
            return compare(db, a, b, dataset, by=by, slice_name=slice, seed=seed)

    def calibration(
        self,
        systems: Names = None,
        datasets: Names = None,
        *,
        slice: str | None = None,
        bins: int = 10,
    ) -> Result:
        """Accuracy in each bin of confidence, with each run's expected calibration error."""
        from toolkit.analysis.curves import calibration

        with connection.reading(self.path) as db:
            return calibration(
                db, name_list(systems), name_list(datasets), slice_name=slice, bins=bins
            )

    def sweep(
        self,
        systems: Names = None,
        datasets: Names = None,
        *,
        slice: str | None = None,
        steps: int = 20,
    ) -> Result:
        """Two-way accuracy, precision, recall and F1 at evenly spaced thresholds on the score."""
        from toolkit.analysis.curves import sweep

        with connection.reading(self.path) as db:
            return sweep(db, name_list(systems), name_list(datasets), slice_name=slice, steps=steps)

    def discover_slices(
        self,
        system: str,
        datasets: Names = None,
        *,
        versus: str | None = None,
        top: int = 10,
        seed: int = 0,
    ) -> Result:
        """Confirmed slices where a system errs unusually often, or differs from `versus`."""
        from toolkit.analysis.discovery import discover

        with connection.reading(self.path) as db:
            return discover(db, system, name_list(datasets), versus=versus, top=top, seed=seed)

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
