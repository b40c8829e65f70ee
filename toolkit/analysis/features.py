"""Keeps the view `pair_features` in step with the parses."""

from functools import partial

from toolkit import fingerprints, progress
from toolkit.db import catalog, memory
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database, steps_in
from toolkit.lexicon import user_synonyms, word_lists, wordnet
from toolkit.parsing.layers import rules_fingerprint
from toolkit.systems.batches import batches, showing

_BATCH_PAIRS = 10_000


def refresh(db: Database) -> None:
    """Find the phenomena of each dataset that is new, or whose inputs have changed."""
    rules = [*map(rules_fingerprint, ("features", "triplets")), word_lists.fingerprint(db)]
    for dataset in catalog.datasets(db):
        inputs = fingerprints.of_values(
            rules,
            wordnet.version(),
            dataset.parser,
            dataset.data_hash,
            user_synonyms.fingerprint(db, dataset.language),
        )
        known = db.value("select features from _store.datasets where dataset_id = ?", dataset.id)
        if known != inputs:
            size = min(_BATCH_PAIRS, len(dataset.pair_keys))
            memory.shrinking(db, size, partial(_find, db, dataset, inputs))


def columns(db: Database) -> dict[str, str]:
    """Each feature's name and SQL type."""
    described = db.execute("describe pair_features")
    return {name: kind for name, kind, *_ in described if name not in ("dataset", "pair_id")}


def _find(db: Database, dataset: Dataset, inputs: str, batch_size: int) -> None:
    title, keys = f"Finding phenomena in {dataset.name}", dataset.pair_keys
    first, last = keys[0], keys[-1]
    with progress.stage(title, len(keys), "pairs") as advance, db.transaction():
        db.execute("delete from _store.measures where pair_key between ? and ?", first, last)
        db.execute("delete from _store.phenomena where pair_key between ? and ?", first, last)
        for batch in batches([dataset], batch_size):
            with showing(db, batch):
                db.insert("measures", "features/measures")
                for step in steps_in("features/phenomena"):
                    db.insert("phenomena", step)
            advance(len(batch.keys))
        db.execute(
            "update _store.datasets set features = ? where dataset_id = ?", inputs, dataset.id
        )
