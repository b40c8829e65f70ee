"""How accuracy varies with confidence, and with the threshold on the score."""

import logging
from collections.abc import Sequence

from toolkit.analysis import slices
from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import UsageError
from toolkit.result import Result

log = logging.getLogger(__name__)

_MOST_POINTS = 1000


def calibration(
    db: Database,
    systems: Sequence[str] = (),
    datasets: Sequence[str] = (),
    *,
    slice_name: str | None = None,
    bins: int = 10,
) -> Result:
    """One row for each bin of confidence that holds a pair."""
    needed = "confidences between 0 and 1"
    return _curve(db, "calibration", systems, datasets, slice_name, needed, bins=bins)


def sweep(
    db: Database,
    systems: Sequence[str] = (),
    datasets: Sequence[str] = (),
    *,
    slice_name: str | None = None,
    steps: int = 20,
) -> Result:
    """One row for each of `steps` + 1 thresholds."""
    return _curve(db, "sweep", systems, datasets, slice_name, "scores", steps=steps)


def _curve(
    db: Database,
    name: str,
    systems: Sequence[str],
    datasets: Sequence[str],
    slice_name: str | None,
    needed: str,
    **points: int,
) -> Result:
    for option, count in points.items():
        if not 1 <= count <= _MOST_POINTS:
            raise UsageError(f"--{option} cannot be {count}. Give 1 to {_MOST_POINTS:,}.")
    runs = catalog.scored_runs(db, systems, datasets)
    rows = db.select(
        f"metrics/{name}",
        systems=list(systems) or None,
        datasets=list(datasets) or None,
        slice=None if slice_name is None else slices.resolve(db, slice_name),
        **points,
    )
    shown = {(row["system"], row["dataset"]) for row in rows}
    for run in runs:
        if (run.system, run.dataset) not in shown:
            message = "%s on %s has no %s: it needs labelled pairs with %s."
            log.warning(message, run.system, run.dataset, name, needed)
    return rows
