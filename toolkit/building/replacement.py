"""Hands the runs, slices and annotations of a dataset on to the changed file that replaces it."""

import logging

import pyarrow as pa
import pyarrow.compute as pc

from toolkit.building import annotating, changes, listed_ids
from toolkit.building.derived import graphs, triplets
from toolkit.db import catalog
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.readers.records import counted

log = logging.getLogger(__name__)

_POINTING = (*triplets.POINTERS.evidence, *graphs.POINTERS.evidence)
# What tells pairs with the same sentences apart, from the surest sign to none.
_LIKENESSES = (
    ("fields", "previous", "next"),
    ("fields", "previous"),
    ("fields", "next"),
    ("fields",),
    ("gold",),
    ("previous",),
    ("next",),
    (),
)
_NO_MATCHES = pa.schema(
    {"old_key": pa.int32(), "new_key": pa.int32(), "old_id": pa.string(), "new_id": pa.string()}
    | {"has_same_task": pa.bool_(), "is_renumbered": pa.bool_()}
).empty_table()


def take_over(db: Database, old: Dataset, new_id: int, *, has_ids: bool) -> None:
    """Move what still applies from `old` to the dataset `new_id`, and delete `old`."""
    earlier_runs = [run for run in catalog.runs(db) if run.dataset == old.name]
    unchanged = _match(db, old.id, new_id, ("id",), *_LIKENESSES) if has_ids else _NO_MATCHES
    ids_hold = has_ids and not pc.any(unchanged["is_renumbered"]).as_py()
    if not ids_hold:
        unchanged = _match(db, old.id, new_id, *_LIKENESSES)
    annotating.carry_over(db, old.id, new_id, unchanged["old_key"])
    _move_pairs(db, old, unchanged)
    db.execute("update _store.runs set dataset_id = ? where dataset_id = ?", new_id, old.id)
    catalog.delete_rows(db, "dataset_id", old.id)

    (new,) = catalog.datasets(db, [old.name])
    is_grown = new.has_answers and len(unchanged) == len(old.pair_keys)
    (log.debug if is_grown else log.warning)(
        "Replaced %s: %d of its %d pairs are as they were, apart from labels and other fields.",
        old.name,
        len(unchanged),
        len(new.pair_keys),
    )
    annotating.take_back(db, new)
    renamed = unchanged.select(["old_id", "new_id"])
    _tell_of_new_ids(old.name, renamed)
    listed_ids.follow(db, old.name, renamed, ids_hold=ids_hold)
    still_apply = sum(unchanged["has_same_task"].to_pylist()) == len(new.pair_keys)
    if old.parser != new.parser:
        forget_pointers(db, new)
    for run in earlier_runs:
        if run.traits.is_imported and run.traits.is_baseline:  # an audit fitted it to the old pairs
            catalog.delete_rows(db, "run_id", run.id)
            continue
        db.execute(
            "update _store.runs set signature = replace(signature, ?, ?) where run_id = ?",
            *(f"data:{old.data_hash}", f"data:{new.data_hash}", run.id),
        )
        if run.traits.is_imported and len(unchanged) < len(new.pair_keys):
            log.warning(
                "The imported run %s keeps its predictions on those pairs only.", run.system
            )
        elif not (
            run.traits.is_imported or still_apply or new.has_answers
        ):  # a run on answers resumes with the new ones
            catalog.outdate(db, run.id)
    changes.settle(db)
    for run in catalog.runs(db):
        if run.dataset == new.name and not (run.traits.is_imported or new.has_answers):
            if not run.signature:
                log.warning("The run of %s no longer applies, and is scored again.", run.system)
            elif run.outdated_by == "inputs":
                log.warning("The run of %s keeps those pairs until it is scored again.", run.system)
            else:
                log.warning("The run of %s still applies, and is kept.", run.system)


def forget_pointers(db: Database, dataset: Dataset) -> None:
    """Delete the evidence that points into a dataset's parses, which it no longer has."""
    keys = dataset.pair_keys
    for table in _POINTING:
        db.execute(f"delete from _store.{table} where pair_key between ? and ?", keys[0], keys[-1])
    for run in catalog.runs(db):
        if run.dataset == dataset.name and set(run.traits.evidence) & set(_POINTING):
            catalog.outdate(db, run.id)


def _match(db: Database, old_id: int, new_id: int, *likenesses: tuple[str, ...]) -> pa.Table:
    """Couple the pairs that have the same sentences, each at most once."""

    def further(taken: pa.Table, likeness: tuple[str, ...]) -> pa.Table:
        with db.lend("coupled", taken):
            return db.select(
                "catalog/unchanged_pairs", old_id=old_id, new_id=new_id, alike_in=list(likeness)
            ).to_arrow()

    found, most = _NO_MATCHES, len(further(_NO_MATCHES, ()))
    for likeness in likenesses:
        if len(found) < most:
            found = pa.concat_tables([found, further(found, likeness)])
    return found


def _tell_of_new_ids(dataset: str, renamed: pa.Table) -> None:
    if moved := renamed.filter(pc.field("old_id") != pc.field("new_id")):
        log.warning(
            "%s of %s changed id, as from %s to %s. Predictions and slices of ids follow them; "
            "ids in your own tables, files and conditions do not.",
            *(counted(len(moved), "pair"), dataset, moved["old_id"][0], moved["new_id"][0]),
        )


def _move_pairs(db: Database, old: Dataset, unchanged: pa.Table) -> None:
    """Give the rows about unchanged pairs their new keys, and delete those about the others."""
    first, last = old.pair_keys[0], old.pair_keys[-1]
    with db.lend("unchanged", unchanged):
        for table in sorted(set(catalog.tables_with(db, "pair_key")) - {"pairs"}):
            db.execute(
                f"update _store.{table} set pair_key = new_key "
                "from unchanged where pair_key = old_key"
            )
            db.execute(f"delete from _store.{table} where pair_key between ? and ?", first, last)
