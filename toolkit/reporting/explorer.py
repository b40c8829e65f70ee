"""The pair explorer: a page, a list of pairs, and their evidence in pieces loaded on demand."""

import json

import pyarrow as pa
import pyarrow.compute as pc
from jinja2 import Environment

from toolkit import fingerprints
from toolkit.analysis import drawing
from toolkit.db.gateway import Database
from toolkit.questioning.probe import kinds, probing
from toolkit.readers.labels import LABELS
from toolkit.readers.predictions.agreement import agree
from toolkit.reporting import packing
from toolkit.reporting.findings import Audit
from toolkit.reporting.scope import Scope

CAP = 5000
_PIECE = 200


def files(db: Database, scope: Scope, audit: Audit, templates: Environment) -> dict[str, str]:
    """The explorer's files by name."""
    runs, slice_name = scope.runs + scope.rewrite_runs, scope.slice_name
    fields = {each.name: each.fields for each in scope.datasets}
    datasets = list(dict.fromkeys([*(run.dataset for run in runs), *scope.audited]))
    systems = list(dict.fromkeys(run.system for run in runs))
    findings = [row["finding_id"] for row in audit.findings.rows]
    listed = db.select(
        "report/explored_pairs",
        systems=systems,
        datasets=datasets,
        audited=scope.audited,
        findings=findings,
        slice=slice_name,
        cap=CAP,
    )
    ids: dict[str, list[str]] = {dataset: [] for dataset in datasets}
    for row in listed:
        ids[row["dataset"]].append(row["pair_id"])
    parts, first = [], 0
    for dataset, pair_ids in ids.items():
        own = [run for run in runs if run.dataset == dataset]
        where = {"dataset": dataset, "pair_ids": pair_ids}
        tagged = {"systems": systems, "fields": json.dumps(fields.get(dataset, {}))}
        found = {
            "annotations": db.select("report/annotations", **where).to_arrow(),
            "findings": db.select("report/found_pairs", **where, findings=findings).to_arrow(),
            "tags": db.select("report/tags", **where, **tagged).to_arrow(),
        }
        part = {
            name: drawing.numbered(rows, pair_ids, first).drop_columns("pair_id")
            for name, rows in found.items()
        }
        if own:
            part |= drawing.fetch(db, own, pair_ids, first)
        else:
            bare = db.select("explain/pairs", **where).to_arrow()
            part["pairs"] = drawing.numbered(bare, pair_ids, first)
        parts.append(part)
        first += len(pair_ids)
    details = packing.joined(parts)
    names = (*drawing.LISTING, "annotations", "findings", "tags")
    listing = {name: details.pop(name, pa.table({})) for name in names}
    probed = [
        standing
        for row in scope.rewrites
        for standing in probing.standings(db, systems, row["dataset"], list(kinds.every()))
    ]
    listing["runs"] = drawing.described(db, runs, probed)

    listing_text = packing.packed(listing)
    pieces = [
        packing.packed({name: _piece(rows, start) for name, rows in details.items()})
        for start in range(0, len(listed), _PIECE)
    ]
    # Pieces know pairs by number, so a page must refuse those of any other report.
    build = fingerprints.of_values(listing_text, pieces)
    report = {
        "listed": len(listed),
        "total": listed[0]["total"] if listed else 0,
        "slice": slice_name,
        "piece": _PIECE,
        "build": build,
        "offered": list(db.select("report/offered_labels", datasets=datasets)),
        "rejections": [label for label in LABELS if agree(label, "not_entailment")],
        "audited": scope.audited,
        "findings": [
            {name: row[name] for name in ("finding_id", "system", "kind", "finding", "advice")}
            for row in audit.findings.rows
        ],
        "two_way": [[each.name, system] for each in scope.datasets for system in each.two_way],
        "fields": [[name, *field] for name, own in fields.items() for field in own.items()],
        "parents": [[row["dataset"], row["parent_dataset"]] for row in scope.rewrites],
        "kinds": [[name, kind.description] for name, kind in kinds.every().items()],
    }
    page = templates.get_template("pairs.html").render(
        report=report, scope=scope, task_names=scope.task_names
    )
    return {
        "pairs.html": page,
        "pairs-list.js": f'Explorer.start({listing_text}, "{build}");\n',
        **{
            f"pairs-{number}.js": f'Explorer.receive({number}, {piece}, "{build}");\n'
            for number, piece in enumerate(pieces)
        },
    }


def _piece(rows: pa.Table, start: int) -> pa.Table:
    numbers = rows["pair"]
    return rows.filter(pc.and_(pc.greater_equal(numbers, start), pc.less(numbers, start + _PIECE)))
