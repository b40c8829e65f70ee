"""The tables that pairs are explained and drawn from, which the steps in `sql/explain/` give.

A column whose name starts with an underscore serves the drawing alone.
"""

from collections.abc import Sequence

import pyarrow as pa

from toolkit.db.catalog import Run
from toolkit.db.gateway import Database
from toolkit.db.steps import step

Tables = dict[str, pa.Table]

# Enough to list and filter pairs; the other tables are needed only to draw one.
LISTING = ("pairs", "verdicts", "slices")


def select(db: Database, name: str, runs: Sequence[Run], pair_ids: Sequence[str]) -> pa.Table:
    """One step's rows, for some pairs of the one dataset of `runs`."""
    known = {"dataset": runs[0].dataset, "systems": [r.system for r in runs], "pair_ids": pair_ids}
    wanted = step(f"explain/{name}").parameters
    return db.select(f"explain/{name}", **{key: known[key] for key in wanted}).to_arrow()


def fetch(db: Database, runs: Sequence[Run], pair_ids: Sequence[str], first: int = 0) -> Tables:
    """All that these pairs are drawn from. The column `pair` numbers them from `first`."""
    import pyarrow.compute as pc

    evidence = dict.fromkeys(name for run in runs for name in run.traits.evidence)
    if "alignments" in evidence:
        evidence["edge_matches"] = None
    ids, tables = pa.array(pair_ids, pa.string()), {}
    for name in (*LISTING, "tokens", *evidence):
        rows = select(db, name, runs, pair_ids)
        numbers = pc.add(pc.index_in(rows["pair_id"], ids), first)
        rows = rows if name == "pairs" else rows.drop_columns("pair_id")
        rows = rows.rename_columns([column.removeprefix("_") for column in rows.column_names])
        tables[name] = rows.append_column("pair", numbers).sort_by("pair")
    verdicts = tables["verdicts"]
    tables["verdicts"] = verdicts.drop_columns(["basis", "rationale"])
    tables["rationales"] = verdicts.select(["system", "rationale", "pair"]).drop_null()
    return tables


def described(runs: Sequence[Run]) -> pa.Table:
    """Each run with its traits, as JSON."""
    rows = [{"system": r.system, "dataset": r.dataset, "traits": r.traits.to_json()} for r in runs]
    return pa.Table.from_pylist(rows)
