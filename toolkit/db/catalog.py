"""What a database holds: its datasets and runs."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from toolkit.db.gateway import Database
from toolkit.errors import unknown

IMPORTED = "imported"  # the kind of a run that another system made


@dataclass(frozen=True)
class Dataset:
    """A stored dataset, with the parser that it is scored on."""

    id: int
    name: str
    data_hash: str
    parser_id: int
    parser: str
    parser_source: str
    language: str
    pair_keys: range


@dataclass(frozen=True)
class Run:
    """A system applied to a dataset. It has no signature while it waits to be scored again."""

    id: int
    system: str
    dataset: str
    kind: str
    settings: dict[str, Any]
    signature: str | None


def datasets(db: Database, names: Sequence[str] = ()) -> list[Dataset]:
    """The named datasets, or all of them in the order in which they came."""
    stored = {
        row["name"]: Dataset(pair_keys=range(row.pop("first_key"), row.pop("last_key") + 1), **row)
        for row in db.select("catalog/datasets")
    }
    for name in names:
        if name not in stored:
            raise unknown("dataset", name, stored, remedy="`toolkit build-db SOURCE` adds one.")
    return [stored[name] for name in dict.fromkeys(names or stored)]


def runs(db: Database) -> list[Run]:
    """Every run, in the order in which they were first made."""
    return [Run(settings=json.loads(r.pop("settings")), **r) for r in db.select("catalog/runs")]


def scored_runs(
    db: Database, system_names: Sequence[str] = (), dataset_names: Sequence[str] = ()
) -> list[Run]:
    """The finished runs of the named systems on the named datasets; a name with none is refused."""
    wanted = {dataset.name for dataset in datasets(db, dataset_names)}
    found = [run for run in runs(db) if run.signature and run.dataset in wanted]
    systems = dict.fromkeys(run.system for run in found)
    for name in system_names:
        if name not in systems:
            where = f" on {', '.join(dataset_names)}" if dataset_names else ""
            remedy = "`toolkit score SYSTEM` scores another."
            raise unknown(f"scored system{where}", name, systems, remedy=remedy)
    return [
        run
        for name in dict.fromkeys(system_names or systems)
        for run in found
        if run.system == name
    ]


def tables_with(db: Database, column: str) -> list[str]:
    """The stored tables that have a column, which stands in for a cascading foreign key."""
    rows = db.execute(
        "select table_name from duckdb_columns() semi join duckdb_tables() using (table_oid) "
        "where schema_name = '_store' and column_name = ?",
        column,
    )
    return [table for (table,) in rows]


def delete_rows(db: Database, column: str, value: int, *, keep: str = "") -> None:
    """Delete the rows with this id from every stored table but `keep`."""
    for table in tables_with(db, column):
        if table != keep:
            db.execute(f"delete from _store.{table} where {column} = ?", value)


def clear_run(db: Database, run_id: int) -> None:
    """Drop a run's decisions and evidence, and remember that it has to be scored again."""
    delete_rows(db, "run_id", run_id, keep="runs")
    db.execute("update _store.runs set signature = null where run_id = ?", run_id)
