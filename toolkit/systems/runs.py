"""Scores systems on datasets, and keeps every run in step with its inputs."""

import json
import logging
from collections.abc import Sequence

from toolkit import fingerprints, progress
from toolkit.db import catalog
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.lexicon import word_lists, wordnet
from toolkit.parsing import layers
from toolkit.parsing.layers import Layer
from toolkit.parsing.triplets import TRIPLETS
from toolkit.systems.registry import Definition
from toolkit.version import __version__

log = logging.getLogger(__name__)

_BATCH_PAIRS = 100_000


def prepare(db: Database) -> None:
    """Bring the lexicon and the triplets up to date, first clearing runs made from older ones."""
    with db.transaction():
        word_lists.install(db)
        clear_stale(db)
    wordnet.install(db)
    _derive(db, TRIPLETS)


def clear_stale(db: Database) -> None:
    """Clear each run whose signature is not what scoring it now would give."""
    datasets = {dataset.name: dataset for dataset in catalog.datasets(db)}
    for run in catalog.runs(db):
        if run.signature and run.signature != signature(
            db, _definition(run), datasets[run.dataset]
        ):
            with db.transaction():
                catalog.clear_run(db, run.id)


def score(db: Database, definitions: Sequence[Definition], datasets: Sequence[Dataset]) -> None:
    """Make the runs that are missing or stale, and any others that wait to be scored again."""
    stored = {(run.system, run.dataset): run for run in catalog.runs(db)}
    by_name = {dataset.name: dataset for dataset in catalog.datasets(db)}
    wanted = {(each.name, dataset.name): each for dataset in datasets for each in definitions}
    waiting = {key: _definition(run) for key, run in stored.items() if run.signature is None}
    for key, definition in {**waiting, **wanted}.items():
        dataset, old = by_name[key[1]], stored.get(key)
        current = signature(db, definition, dataset)
        if old and old.signature == current:
            continue
        if old:
            log.info("Scoring %s on %s again: its settings or inputs have changed.", *key)
        run_id = old.id if old else db.next_id("runs", "run_id")
        _make(db, run_id, definition, dataset, current)


def signature(db: Database, definition: Definition, dataset: Dataset) -> str:
    """One line that names everything that a run's decisions depend on."""
    system = definition.system
    rules = [_fingerprint(db, layer) for layer in (TRIPLETS, *system.layers)]
    settings = ",".join(f"{name}={_plain(value)}" for name, value in system.describe().items())
    parts = {
        "data": dataset.data_hash,
        "parser": dataset.parser,
        "rules": fingerprints.of_values(rules, layers.rules_fingerprint("score"))[:8],
        "lexicon": wordnet.version(),
        "system": f"{definition.kind}({settings})",
        "toolkit": __version__,
    }
    return "|".join(f"{name}:{value}" for name, value in parts.items())


def _make(db: Database, run_id: int, definition: Definition, dataset: Dataset, signed: str) -> None:
    system, keys = definition.system, dataset.pair_keys
    for layer in system.layers:
        _derive(db, layer)
    title = f"Scoring {definition.name} on {dataset.name}"
    with progress.stage(title, len(keys), "pairs") as advance, db.transaction():
        catalog.delete_rows(db, "run_id", run_id)
        for start in range(0, len(keys), _BATCH_PAIRS):
            batch = keys[start : start + _BATCH_PAIRS]
            with db.variables(first_pair=batch[0], last_pair=batch[-1]):
                system.score(db, run_id)
            advance(len(batch))
        settings = json.dumps(definition.settings, sort_keys=True)
        row = (run_id, definition.name, dataset.id, definition.kind, settings, signed)
        db.execute("insert into _store.runs values (?, ?, ?, ?, ?, ?)", *row)


def _derive(db: Database, layer: Layer) -> None:
    layers.apply(db, layer, _fingerprint(db, layer))


def _fingerprint(db: Database, layer: Layer) -> str:
    words = word_lists.fingerprint(db)
    if layer is TRIPLETS:
        return layer.fingerprint(words)
    return layer.fingerprint(TRIPLETS.fingerprint(words) + wordnet.version())


def _definition(run: catalog.Run) -> Definition:
    return Definition(run.system, run.kind, run.settings)


def _plain(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "+".join(value) if isinstance(value, list | tuple) else str(value)
