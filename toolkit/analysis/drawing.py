"""The tables that pairs are explained and drawn from, which the steps in `sql/explain/` give.

A column whose name starts with an underscore serves the drawing alone.
"""

import json
from collections.abc import Sequence

import pyarrow as pa

from toolkit.analysis import stored_standing
from toolkit.analysis.standing import Standing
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


def what_ifs(db: Database) -> tuple[str, ...]:
    """The steps that show what `why` found, of any system. There are none until it has been run."""
    return ("flips", "word_effects") if db.value("select count(*) from _store.what_ifs") else ()


def fetch(db: Database, runs: Sequence[Run], pair_ids: Sequence[str], first: int = 0) -> Tables:
    """All that these pairs are drawn from. The column `pair` numbers them from `first`."""
    import pyarrow.compute as pc

    # A run may store more than its score rests on. Only what it names is its evidence.
    sources = dict.fromkeys((*LISTING, "tokens", *what_ifs(db)), runs) | {
        name: [run for run in runs if name in run.traits.evidence]
        for each in runs
        for name in each.traits.evidence
    }
    tables = {}
    for name, some in sources.items():
        rows = numbered(select(db, name, some, pair_ids), pair_ids, first)
        rows = rows if name == "pairs" else rows.drop_columns("pair_id")
        tables[name] = rows.rename_columns([each.removeprefix("_") for each in rows.column_names])
    verdicts = tables["verdicts"]
    # For a run of labels alone, the stored 1 or 0 only repeats the label.
    scored = pa.array([run.system for run in runs if run.traits.has_scores], pa.string())
    scores = pc.if_else(pc.is_in(verdicts["system"], scored), verdicts["score"], None)
    kept = verdicts.drop_columns(["basis", "rationale", "score"])
    tables["verdicts"] = kept.append_column("score", scores)
    tables["rationales"] = verdicts.select(["system", "rationale", "pair"]).drop_null()
    return tables


def numbered(rows: pa.Table, pair_ids: Sequence[str], first: int) -> pa.Table:
    """Rows in the order of a new column `pair`: their pair's place in `pair_ids`, from `first`."""
    import pyarrow.compute as pc

    numbers = pc.add(pc.index_in(rows["pair_id"], pa.array(pair_ids, pa.string())), first)
    return rows.append_column("pair", numbers).sort_by("pair")


def described(db: Database, runs: Sequence[Run], standings: Sequence[Standing] = ()) -> pa.Table:
    """Each run with its traits, the settings that explain a decision and its remarks, as JSON.

    `standings` take the place of the stored ones.
    """
    remarks = {(x.system, x.dataset): x.remarks for x in (*stored_standing.of_runs(db), *standings)}
    return pa.Table.from_pylist(
        [
            {
                "system": run.system,
                "dataset": run.dataset,
                "traits": run.traits.to_json(),
                "settings": json.dumps(explaining(run)),
                "remarks": json.dumps(remarks.get((run.system, run.dataset), {})),
            }
            for run in runs
        ]
    )


def explaining(run: Run) -> dict[str, object]:
    """The settings that a page may show. Others can hold a path on the user's machine."""
    return {
        "tie": run.settings.get("tie"),
        "without": run.settings.get("without", ()),
        # A migrated run has only the setting, and a run of `judge` only the trait.
        "skipped_checks": run.traits.skipped_checks or run.settings.get("skip_checks", ()),
    }
