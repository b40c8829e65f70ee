"""What the view of a pair is drawn from, as tables, and their compact form for a browser."""

import json
import re
from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.systems import models
from toolkit.systems.graph.system import GraphMatching
from toolkit.systems.registry import Definition, evidence_of
from toolkit.systems.thresholds import Thresholds

Tables = dict[str, pa.Table]

# Enough to list and filter pairs; the other tables are needed only to draw one.
LISTING = ("pairs", "verdicts", "slices")
_DECIMALS = 6


def fetch(
    db: Database, runs: Sequence[catalog.Run], pair_ids: Sequence[str], first: int = 0
) -> Tables:
    """Some pairs of the one dataset of `runs`. The column `pair` numbers them from `first`."""
    evidence = dict.fromkeys(name for run in runs for name in evidence_of(run.kind))
    if "alignments" in evidence:
        evidence["edge_matches"] = None
    ids = pa.array(pair_ids, pa.string())
    tables = {}
    with db.variables(
        dataset=runs[0].dataset, systems=[run.system for run in runs], pair_ids=list(pair_ids)
    ):
        for name in (*LISTING, "tokens", *evidence):
            rows = db.select(f"explorer/{name}").to_arrow()
            numbers = pc.add(pc.index_in(rows["pair_id"], ids), first)
            rows = rows if name == "pairs" else rows.drop_columns("pair_id")
            tables[name] = rows.append_column("pair", numbers).sort_by("pair")
    return tables


def described(runs: Sequence[catalog.Run], definitions: Mapping[str, Definition]) -> pa.Table:
    """Each run's kind and thresholds."""
    thresholds = [json.dumps(_thresholds(run, definitions.get(run.system))) for run in runs]
    return pa.table(
        {
            "system": pa.array([run.system for run in runs], pa.string()),
            "dataset": pa.array([run.dataset for run in runs], pa.string()),
            "kind": pa.array([run.kind for run in runs], pa.string()),
            "thresholds": pa.array(thresholds, pa.string()),
        }
    )


def joined(parts: Sequence[Mapping[str, pa.Table]]) -> Tables:
    """The rows of all the tables that share a name."""
    names = dict.fromkeys(name for part in parts for name in part)
    return {name: pa.concat_tables(p[name] for p in parts if name in p) for name in names}


def packed(tables: Mapping[str, pa.Table]) -> str:
    """The tables as JSON that is safe inside a script element; `unpack` in pair.js reads it."""
    columns = {
        name: {column: _packed(rows[column].combine_chunks()) for column in rows.column_names}
        for name, rows in tables.items()
    }
    return json.dumps(columns, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _packed(column: pa.Array) -> object:
    """Codes into a list of values, with how often each repeats if that is the shorter way."""
    if pa.types.is_floating(column.type):
        column = pc.round(column, _DECIMALS)
    coded = column.dictionary_encode(null_encoding="encode")
    values, codes = coded.dictionary.to_pylist(), coded.indices.to_numpy()
    starts = np.flatnonzero(np.diff(codes, prepend=-1))
    if 2 * len(starts) >= len(codes):
        return {"values": values, "codes": codes.tolist()}
    repeats = np.diff(starts, append=len(codes))
    return {"values": values, "codes": codes[starts].tolist(), "repeats": repeats.tolist()}


def _thresholds(run: catalog.Run, definition: Definition | None) -> dict[str, float]:
    """By task; the key "" stands for any other."""
    if run.kind == "evidence":
        return {"": 0}
    if stated := re.search(r"[(,]threshold=([\d.e-]+)", run.signature or ""):
        return {"": float(stated[1])}
    system = definition.system if definition else None
    if not isinstance(system, GraphMatching):
        return {}
    cuts = models.shaped(Thresholds, system.fitted.parameters["thresholds"])
    cuts = cuts.fixed_at(run.settings.get("threshold"))
    by_task = cuts.by_task if system.by_task else {}
    return {"": cuts.overall.threshold} | {task: cut.threshold for task, cut in by_task.items()}
