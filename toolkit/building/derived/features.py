"""What the view `pair_features` shows of each pair."""

from functools import partial

from toolkit import fingerprints, progress
from toolkit.building.derived import Derived
from toolkit.db import catalog, memory, working
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.db.recipes import Recipe
from toolkit.db.steps import steps_in
from toolkit.systems.batches import scopes

_TABLES = ("measures", "phenomena")
_RECIPE = Recipe(("features/measures", "features/phenomena/"), version=1)
_BATCH_PAIRS = 10_000


def _update(db: Database, fingerprint: str, *, of_answers: bool = False) -> None:
    for dataset in (each for each in catalog.datasets(db) if each.has_answers == of_answers):
        inputs = fingerprints.of_values(fingerprint, dataset.parser, dataset.data_hash)
        known = db.value("select features from _store.datasets where dataset_id = ?", dataset.id)
        if known != inputs:
            size = min(_BATCH_PAIRS, len(dataset.pair_keys))
            memory.shrinking(db, size, partial(_find, db, dataset, inputs))


def _find(db: Database, dataset: Dataset, inputs: str, batch_size: int) -> None:
    title, keys = f"Finding phenomena in {dataset.name}", dataset.pair_keys
    with progress.stage(title, len(keys), "pairs") as advance, db.transaction():
        for table in _TABLES:
            db.execute(
                f"delete from _store.{table} where pair_key between ? and ?", keys[0], keys[-1]
            )
        if dataset.has_answers:
            db.insert("measures", "features/answer_measures", dataset_id=dataset.id)
        for scope in () if dataset.has_answers else scopes([dataset], batch_size):
            with working.batch(db, _RECIPE, scope) as batch:
                batch.store("measures", "features/measures")
                for step in steps_in("features/phenomena"):
                    batch.store("phenomena", step)
            advance(scope["size"])
        db.execute(
            "update _store.datasets set features = ? where dataset_id = ?", inputs, dataset.id
        )


FEATURES = Derived(_TABLES, _RECIPE, _update)
# These need neither parses nor WordNet, so they follow any change.
ANSWER_MEASURES = Derived(
    (), Recipe(("features/answer_measures",), version=1), partial(_update, of_answers=True)
)
