"""Deletes datasets, systems and runs, by name."""

from collections.abc import Sequence

from toolkit.building import answer_sets, corpora, keeping, listed_ids
from toolkit.building.derived.index import INDEX
from toolkit.building.refresh import refresh
from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import UsageError, unknown
from toolkit.result import Row
from toolkit.systems import registry


def remove(db: Database, datasets: Sequence[str], systems: Sequence[str]) -> list[Row]:
    """Remove datasets, or systems, or, given both, just those systems' runs on those datasets.

    A run takes the hybrids over it along.
    """
    if not datasets and not systems:
        raise UsageError("Nothing is named. Give --dataset NAME, --system NAME, or both.")
    sets = [name for name in answer_sets.names(db) if not datasets or name in datasets]
    of_pairs = {each.name for each in catalog.datasets(db)}
    wanted = [name for name in datasets if name in of_pairs or name not in sets]
    named = catalog.datasets(db, wanted) if wanted or not datasets else []
    checked = [each for each in answer_sets.verified(db) if each[2] in sets]
    names = {dataset.name for dataset in named}
    runs = [run for run in catalog.runs(db) if run.dataset in names]
    kept = [] if datasets else list(registry.kept(db))
    edited = [(name, each) for each in named for name in catalog.questioned(db, each)]
    asked = [name for name, _ in edited] + [name for name, _, _ in checked]
    known = dict.fromkeys([*(run.system for run in runs), *kept, *asked])
    for name in systems:
        if name not in known:
            raise unknown("stored system", name, known)

    removed: list[Row] = []
    with db.transaction():
        for run in runs:
            over = None if run.traits.is_imported else registry.of_run(db, run).over
            if not systems or run.system in systems or over in systems:
                catalog.delete_rows(db, "run_id", run.id)
                removed.append({"removed": "run", "system": run.system, "dataset": run.dataset})
        for name, dataset in edited:
            if not systems or name in (*systems, *(row["system"] for row in removed)):
                catalog.forget_what_ifs(db, name, [dataset])
                removed.append({"removed": "flips", "system": name, "dataset": dataset.name})
        removed += _remove_answers(db, sets, checked, systems)
        for name in (name for name in kept if name in systems):
            keeping.forget(db, name)
            removed.append({"removed": "system", "system": name, "dataset": None})
        if not systems:
            for dataset in named:
                listed_ids.remember(db, dataset.name)
                query = "select count(*) from _store.annotations where dataset_id = ?"
                if db.value(query, dataset.id):
                    removed.append(
                        {"removed": "annotations", "system": None, "dataset": dataset.name}
                    )
                keys = dataset.pair_keys
                for table in catalog.tables_with(db, "pair_key"):
                    db.execute(
                        f"delete from _store.{table} where pair_key between ? and ?",
                        keys[0],
                        keys[-1],
                    )
                catalog.delete_rows(db, "dataset_id", dataset.id)
                removed.append({"removed": "dataset", "system": None, "dataset": dataset.name})
            drop_unused_texts(db)
            refresh(db, INDEX)
    return removed


def _remove_answers(
    db: Database,
    sets: Sequence[str],
    checked: Sequence[tuple[str, str | None, str]],
    systems: Sequence[str],
) -> list[Row]:
    removed: list[Row] = []
    for system, base, name in checked:
        if not systems or system in systems or base in systems:
            answer_sets.forget_results(db, system, name)
            removed.append({"removed": "claims", "system": system, "dataset": name})
    for name in () if systems else sets:
        answer_sets.forget(db, name)
        removed.append({"removed": "answers", "system": None, "dataset": name})
    return removed


def remove_corpora(db: Database, names: Sequence[str]) -> list[Row]:
    """Remove corpora of documents."""
    with db.transaction():
        for name in names:
            if name not in corpora.names(db):
                raise unknown("corpus", name, corpora.names(db))
            corpora.forget(db, name)
        drop_unused_texts(db)
        refresh(db, INDEX)
    return [{"removed": "corpus", "system": None, "dataset": name} for name in names]


def drop_unused_texts(db: Database) -> None:
    """Delete the texts that no pair has, with their parses."""
    unused = db.select("catalog/unused_texts").to_arrow()
    with db.lend("unused", unused):
        for column in ("parse_id", "text_id", "hypothesis_id"):
            key = column.replace("hypothesis", "text")
            for table in catalog.tables_with(db, column):
                db.execute(
                    f"delete from _store.{table} where {column} in (select {key} from unused)"
                )
