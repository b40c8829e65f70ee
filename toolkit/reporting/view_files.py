"""The public views as a folder of Parquet files."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import duckdb
import pyarrow.parquet as pq

from toolkit import outputs
from toolkit.analysis import standing
from toolkit.db.gateway import Database, cause_of
from toolkit.db.views import public as public_views
from toolkit.errors import ToolkitError, unknown
from toolkit.result import Result


def write_views(
    db: Database,
    out: Path,
    wanted: dict[str, Sequence[str]],
    views: Sequence[str],
    marked: Sequence[standing.Standing],
) -> Result:
    """Write `views`, or all. `wanted` gives the values to keep, for any view with such a column.

    Rewrites are left out unless their dataset is wanted, but for the views about rewrites.
    Where some runs are `marked`, the view `runs`, which says how, goes with any view about runs.
    """
    public = [*public_views(), "user_words"]
    if strangers := [view for view in views if view not in public]:
        raise unknown("view", strangers[0], public)
    columns = {view: db.table(f"from {view} limit 0").column_names for view in views or public}
    if not views and any(wanted.values()):  # WordNet is the same for every dataset and system
        columns = {view: names for view, names in columns.items() if "dataset" in names}
    if marked and any("system" in names for names in columns.values()):
        standing.warn(marked)
        columns.setdefault("runs", db.table("from runs limit 0").column_names)
    counts = dict.fromkeys(columns, 0)

    def write(view: str, path: Path) -> None:
        narrowing = {
            key: list(names) for key, names in wanted.items() if names and key in columns[view]
        }
        condition = " and ".join(f"list_contains(${key}, {key})" for key in narrowing) or "true"
        if "dataset" in {*columns[view]} - {*narrowing} and "parent_dataset" not in columns[view]:
            condition += " and not coalesce(dataset in (from _store.rewrite_sets), false)"
        try:
            found = db.connection.execute(f"from {view} where {condition}", narrowing)
            batches = found.to_arrow_reader(122_880)
            with (
                path.open("wb") as stream,
                pq.ParquetWriter(stream, batches.schema, compression="zstd") as writer,
            ):
                for batch in batches:
                    writer.write_batch(batch)
                    counts[view] += batch.num_rows
        except duckdb.Error as error:
            raise ToolkitError(
                f"Cannot read {view}: {cause_of(error)}. Run `toolkit info --check`."
            ) from error

    # Only the toolkit's own names become file names.
    outputs.write(
        outputs.EXPORT, out, {f"{view}.parquet": partial(write, view) for view in columns}
    )
    return Result.of([{"file": str(out / f"{v}.parquet"), "rows": n} for v, n in counts.items()])
