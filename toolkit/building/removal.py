"""Deletes datasets, systems, runs and corpora, by name."""

import logging
from collections.abc import Sequence

import pyarrow as pa

from toolkit.building import corpora, keeping, listed_ids
from toolkit.building.datasets import load
from toolkit.building.purging import purge
from toolkit.db import catalog
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError, unknown
from toolkit.readers import pairs
from toolkit.readers.records import Reading
from toolkit.result import Row
from toolkit.systems import registry

log = logging.getLogger(__name__)

_HELD = (
    "{name} repeats sentences that go from {parent}, and has corrections, notes or an imported "
    "run. To delete it with those, give `toolkit remove` --dataset {name} too."
)


def remove(
    db: Database, datasets: Sequence[str], systems: Sequence[str], corpus_names: Sequence[str]
) -> list[Row]:
    """Remove corpora, and datasets or systems, or, given both, just those runs."""
    if not (datasets or systems or corpus_names):
        raise UsageError("Nothing is named. Give --dataset NAME, --system NAME, or both.")
    removed: list[Row] = []
    with db.transaction():
        for name in corpus_names:
            if name not in corpora.names(db):
                raise unknown("corpus", name, corpora.names(db))
            corpora.forget(db, name)
            removed.append(_row("corpus", None, name))
        named = catalog.datasets(db, datasets) if datasets or systems else []
        removed += _remove_results(db, named, systems, is_whole=not datasets)
        for dataset in () if systems else named:
            removed += _remove_dataset(db, dataset)
        for orphans in _orphans(db, () if systems else named):
            if orphans["is_held"]:
                raise ToolkitError(f"Nothing is removed. {_HELD.format(**orphans)}")
            removed += remove(db, [orphans["name"]], (), ())
        purge(db)
    return removed


def drop_orphans(db: Database, parents: Sequence[Dataset]) -> None:
    """Delete the rewrites of sentences that these datasets have lost, since they repeat them."""
    for each in _orphans(db, parents):
        if each["is_held"]:
            log.warning("%s", _HELD.format(**each))
        elif each["kept"]:
            kept = pairs.read(
                each["name"], pa.Table.from_pylist(each["kept"]), Reading(), each["source"]
            )
            drop_orphans(db, load(db, [kept], None, replace=True))
        else:
            remove(db, [each["name"]], (), ())


def _orphans(db: Database, parents: Sequence[Dataset]) -> list[Row]:
    names = [each.name for each in parents]
    return list(db.select("catalog/orphaned_rewrites", parents=names)) if names else []


def _remove_results(
    db: Database, named: Sequence[Dataset], systems: Sequence[str], *, is_whole: bool
) -> list[Row]:
    """Of these systems, or of all. A run takes those along that rest on it."""
    runs = [run for run in catalog.runs(db) if run.dataset in {each.name for each in named}]
    kept = list(registry.kept(db)) if is_whole else []
    edited = [(name, each) for each in named for name in catalog.questioned(db, each)]
    known = dict.fromkeys([*(run.system for run in runs), *kept, *(name for name, _ in edited)])
    for name in systems:
        if name not in known:
            raise unknown("stored system", name, known)
    removed = []
    for run in runs:
        over = None if run.traits.is_imported else registry.of_run(db, run).over
        if not systems or {run.system, over, *run.judges} & set(systems):
            catalog.delete_rows(db, "run_id", run.id)
            removed.append(_row("run", run.system, run.dataset))
    for name, dataset in edited:
        if not systems or name in (*systems, *(row["system"] for row in removed)):
            catalog.forget_what_ifs(db, name, [dataset])
            removed.append(_row("flips", name, dataset.name))
    for name in (name for name in kept if name in systems):
        keeping.forget(db, name)
        removed.append(_row("system", name, None))
    return removed


def _remove_dataset(db: Database, dataset: Dataset) -> list[Row]:
    listed_ids.remember(db, dataset.name)
    has_notes = db.value("select count(*) from _store.annotations where dataset_id = ?", dataset.id)
    ends = dataset.pair_keys[0], dataset.pair_keys[-1]
    for table in catalog.tables_with(db, "pair_key"):
        db.execute(f"delete from _store.{table} where pair_key between ? and ?", *ends)
    catalog.delete_rows(db, "dataset_id", dataset.id)
    kinds = [*["annotations"] * bool(has_notes), "answers" if dataset.has_answers else "dataset"]
    return [_row(kind, None, dataset.name) for kind in kinds]


def _row(kind: str, system: str | None, dataset: str | None) -> Row:
    return {"removed": kind, "system": system, "dataset": dataset}
