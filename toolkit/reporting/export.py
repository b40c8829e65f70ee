"""`export`: chooses between a folder of views, a file of one run, and a file of pairs."""

from collections.abc import Sequence
from pathlib import Path

from toolkit.analysis import groups, stored_standing
from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import UsageError
from toolkit.reporting.pair_file import write_pairs
from toolkit.reporting.run_file import WRITERS, write_run
from toolkit.reporting.view_files import write_views
from toolkit.result import Result

_UNWRITTEN_SUFFIXES = (".xls", ".ods", ".xml", ".gz", ".zip", ".ndjson", ".html", ".duckdb")


def export(
    db: Database,
    out: Path,
    systems: Sequence[str],
    datasets: Sequence[str],
    views: Sequence[str],
    *,
    pairs: bool = False,
    slice_name: str | None = None,
) -> Result:
    """Write `pairs`; or a run, if `out` has the suffix of a run file; or a folder of views."""
    if pairs:
        if systems or views or len(chosen := catalog.chosen(db, datasets)) != 1:
            raise UsageError("--pairs needs one --dataset, and takes no --system or --view.")
        return write_pairs(db, chosen[0], slice_name, out)
    if slice_name is not None:
        raise UsageError("--slice goes with --pairs. Give that too, or leave it out.")
    systems = groups.systems(groups.resolve(db, systems, datasets))
    runs = catalog.scored_runs(db, systems, datasets)
    suffix = "" if out.is_dir() else out.suffix.lower()
    if suffix in _UNWRITTEN_SUFFIXES:
        raise UsageError(
            f"Export writes no {suffix} file. Give --out a folder, or one of {', '.join(WRITERS)}."
        )
    chosen_names = catalog.chosen_names(db, datasets)
    marked = [each for each in stored_standing.of_runs(db, systems, chosen_names) if each.remarks]
    if suffix not in WRITERS:
        return write_views(db, out, {"system": systems, "dataset": datasets}, views, marked)
    if views or len(systems) != 1:
        raise UsageError(
            f"{out} would hold one run. Give one --system and no --view, or give --out a folder. "
            "For a dataset's pairs, give --pairs."
        )
    if len(runs) > 1:
        names = ", ".join(run.dataset for run in runs)
        raise UsageError(f"{systems[0]} has runs on {names}. Choose one with --dataset.")
    (own,) = stored_standing.of_runs(db, systems, [runs[0].dataset])
    return write_run(db, own, out)
