"""The pair explorer: a page, a list of pairs, and their evidence in pieces loaded on demand."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc
from jinja2 import Environment

from toolkit.analysis import drawing
from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.reporting import packing

CAP = 5000
_PIECE = 200


def files(
    db: Database, runs: Sequence[catalog.Run], slice_name: str | None, templates: Environment
) -> dict[str, str]:
    """The explorer's files by name."""
    datasets = list(dict.fromkeys(run.dataset for run in runs))
    systems = list(dict.fromkeys(run.system for run in runs))
    listed = db.select(
        "report/explored_pairs", systems=systems, datasets=datasets, slice=slice_name, cap=CAP
    )
    ids: dict[str, list[str]] = {dataset: [] for dataset in datasets}
    for row in listed:
        ids[row["dataset"]].append(row["pair_id"])
    parts, first = [], 0
    for dataset, pair_ids in ids.items():
        own = [run for run in runs if run.dataset == dataset]
        parts.append(drawing.fetch(db, own, pair_ids, first))
        first += len(pair_ids)
    details = packing.joined(parts)
    listing = {name: details.pop(name) for name in drawing.LISTING}
    listing["runs"] = drawing.described(runs)

    report = {
        "listed": len(listed),
        "total": listed[0]["total"] if listed else 0,
        "slice": slice_name,
        "piece": _PIECE,
    }
    made = {
        "pairs.html": templates.get_template("pairs.html").render(report=report),
        "pairs-list.js": f"Explorer.start({packing.packed(listing)});\n",
    }
    for number, start in enumerate(range(0, len(listed), _PIECE)):
        piece = packing.packed({name: _piece(rows, start) for name, rows in details.items()})
        made[f"pairs-{number}.js"] = f"Explorer.receive({number}, {piece});\n"
    return made


def _piece(rows: pa.Table, start: int) -> pa.Table:
    numbers = rows["pair"]
    return rows.filter(pc.and_(pc.greater_equal(numbers, start), pc.less(numbers, start + _PIECE)))
