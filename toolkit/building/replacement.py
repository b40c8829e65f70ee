"""Hands the runs of a dataset on to the changed file that replaces it."""

import logging

import pyarrow as pa

from toolkit.db import catalog
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.systems import runs

log = logging.getLogger(__name__)


def take_over(db: Database, old: Dataset, new_id: int) -> None:
    """Move what still applies from `old` to the dataset `new_id`, and delete `old`."""
    earlier_runs = [run for run in catalog.runs(db) if run.dataset == old.name]
    unchanged = db.select("catalog/unchanged_pairs", old_id=old.id, new_id=new_id).to_arrow()
    _move_pairs(db, old, unchanged)
    db.execute("update _store.runs set dataset_id = ? where dataset_id = ?", new_id, old.id)
    catalog.delete_rows(db, "dataset_id", old.id)

    (new,) = catalog.datasets(db, [old.name])
    log.warning(
        "Replaced %s: %d of its %d pairs are as they were, apart from labels and other fields.",
        old.name,
        len(unchanged),
        len(new.pair_keys),
    )
    still_apply = sum(unchanged["has_same_task"].to_pylist()) == len(new.pair_keys)
    for run in earlier_runs:
        if run.kind == catalog.IMPORTED:
            runs.sign_again(db, run, new)
            log.warning(
                "The imported run %s keeps its predictions on those pairs only.", run.system
            )
        elif run.signature and still_apply and old.parser == new.parser:
            runs.sign_again(db, run, new)
            log.warning("The run of %s still applies, and is kept.", run.system)
        else:
            catalog.clear_run(db, run.id)
            log.warning("The run of %s no longer applies, and is scored again.", run.system)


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
