"""What the view of a pair is drawn from, as tables, and their compact form for a browser."""

import json
import re
from collections.abc import Mapping, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.systems.registry import evidence_of

Tables = dict[str, pa.Table]

# Enough to list and filter pairs; the other tables are needed only to draw one.
LISTING = ("pairs", "verdicts", "slices")
_DECIMALS = 6


def fetch(
    db: Database, runs: Sequence[catalog.Run], pair_ids: Sequence[str], first: int = 0
) -> Tables:
    """Some pairs of the one dataset of `runs`. The column `pair` numbers them from `first`."""
    evidence = dict.fromkeys(name for run in runs for name in evidence_of(run.kind))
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


def described(runs: Sequence[catalog.Run]) -> pa.Table:
    """Each run's kind, and its threshold where it has just one."""
    return pa.table(
        {
            "system": pa.array([run.system for run in runs], pa.string()),
            "dataset": pa.array([run.dataset for run in runs], pa.string()),
            "kind": pa.array([run.kind for run in runs], pa.string()),
            "threshold": pa.array(map(_threshold, runs), pa.float64()),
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
    if pa.types.is_floating(column.type):
        return [
            each if each is None else _short(round(each, _DECIMALS)) for each in column.to_pylist()
        ]
    if pa.types.is_integer(column.type):
        return column.to_pylist()
    coded = column.dictionary_encode(null_encoding="encode")
    return {"values": coded.dictionary.to_pylist(), "codes": coded.indices.to_numpy().tolist()}


def _short(number: float) -> float:
    return int(number) if number.is_integer() else number


def _threshold(run: catalog.Run) -> float | None:
    if run.kind == "evidence":
        return 0
    stated = re.search(r"\bthreshold[:=]([\d.e-]+)", run.signature or "")
    return float(stated[1]) if stated and run.kind != "graph-by-task" else None
