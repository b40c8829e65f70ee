"""How accuracy varies with confidence, and with the threshold on the score."""

import logging
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

import pyarrow as pa

from toolkit.analysis import groups, slices
from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import UsageError
from toolkit.result import Result

log = logging.getLogger(__name__)

_MOST_POINTS = 1000
_STEPS = 20
# A row's worth, once it reaches the wanted share: first by the other share, then by its own.
_WORTH = {"recall": itemgetter("tn", "tp"), "caught": itemgetter("tp", "tn")}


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
    steps: int | None = None,
    recall: float | None = None,
    caught: float | None = None,
) -> Result:
    """A row for each of `steps` + 1 thresholds, or each run's best that reaches a wanted share."""
    if [steps, recall, caught].count(None) < 2:
        raise UsageError("Give only one of --steps, --recall and --caught.")
    name, share = ("caught", caught) if recall is None else ("recall", recall)
    if share is None:
        steps = _STEPS if steps is None else steps
        return _curve(db, "sweep", systems, datasets, slice_name, "scores", steps=steps)
    if not 0 < share <= 1:
        raise UsageError(f"--{name} cannot be {share:g}. Give a share above 0, and at most 1.")
    return _reaching(_curve(db, "sweep", systems, datasets, slice_name, "scores"), name, share)


def _reaching(curves: Result, name: str, share: float) -> Result:
    best = []
    for run, points in groupby(curves, itemgetter("system", "dataset")):
        rows = [row for row in points if row[name] is not None]
        if enough := [row for row in rows if row[name] >= share]:
            best.append(max(enough, key=_WORTH[name]))
        elif rows:
            message = "No threshold gives %s on %s %s %g. The most is %.4f."
            log.warning(message, *run, name, share, max(row[name] for row in rows))
        else:
            log.warning("%s on %s has no pair with the label that --%s counts.", *run, name)
    return Result(pa.Table.from_pylist(best, curves.to_arrow().schema))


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
    systems = groups.systems(groups.resolve(db, systems, datasets))
    runs = catalog.scored_runs(db, systems, datasets)
    rows = db.select(
        f"metrics/{name}",
        systems=list(systems) or None,
        datasets=catalog.chosen_names(db, datasets) or None,
        slice=None if slice_name is None else slices.resolve(db, slice_name),
        **points,
    )
    shown = {(row["system"], row["dataset"]) for row in rows}
    for run in runs:
        if (run.system, run.dataset) not in shown:
            message = "%s on %s has no %s: it needs labelled pairs with %s."
            log.warning(message, run.system, run.dataset, name, needed)
    return rows
