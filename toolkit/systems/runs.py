"""Scores systems on datasets, and keeps every run in step with its inputs."""

import json
import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from toolkit import fingerprints, progress
from toolkit.db import catalog, memory
from toolkit.db.catalog import IMPORTED, Dataset
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError
from toolkit.lexicon import user_synonyms, word_lists, wordnet
from toolkit.parsing import layers
from toolkit.parsing.layers import Layer
from toolkit.parsing.triplets import TRIPLETS
from toolkit.systems import registry
from toolkit.systems.batches import batches, showing
from toolkit.systems.protocol import Precomputing
from toolkit.systems.registry import Definition
from toolkit.systems.training import Trainable
from toolkit.version import __version__

log = logging.getLogger(__name__)


def prepare(db: Database, further: Sequence[Layer] = ()) -> None:
    """Bring the lexicon, triplets and `further` layers up to date, first clearing stale runs."""
    with db.transaction():
        word_lists.install(db)
        clear_stale(db)
    wordnet.install(db)
    for layer in (TRIPLETS, *further):
        _derive(db, layer)


def clear_stale(db: Database) -> None:
    """Clear each run whose signature is not what scoring it now would give."""
    datasets = {dataset.name: dataset for dataset in catalog.datasets(db)}
    for run in catalog.runs(db):
        if (
            run.signature
            and run.kind != IMPORTED
            and run.signature != signature(db, _definition(db, run), datasets[run.dataset])
        ):
            with db.transaction():
                catalog.clear_run(db, run.id)


def score(db: Database, definitions: Sequence[Definition], datasets: Sequence[Dataset]) -> None:
    """Make the runs that are missing or stale, and any others that wait to be scored again."""
    stored = {(run.system, run.dataset): run for run in catalog.runs(db)}
    by_name = {dataset.name: dataset for dataset in catalog.datasets(db)}
    wanted = {(each.name, dataset.name): each for dataset in datasets for each in definitions}
    waiting = {key: _definition(db, run) for key, run in stored.items() if run.signature is None}
    for key, definition in {**waiting, **wanted}.items():
        dataset, old = by_name[key[1]], stored.get(key)
        if old and not applies(definition, dataset.language):
            log.warning("The run of %s on %s is dropped: that system is for English only.", *key)
            with db.transaction():
                catalog.delete_rows(db, "run_id", old.id)
        if not applies(definition, dataset.language):
            continue
        current = signature(db, definition, dataset)
        if old and old.signature == current:
            continue
        if old:
            log.info("Scoring %s on %s again: its settings or inputs have changed.", *key)
        run_id = old.id if old else db.next_id("runs", "run_id")
        _make(db, run_id, definition, dataset, current)


def applies(definition: Definition, language: str) -> bool:
    """Whether a system can score text in a language."""
    return language == "en" or not definition.system.english_only


def require_applies(definitions: Iterable[Definition], languages: Iterable[str]) -> None:
    """Refuse a system that can score none of these languages, rather than let it guess."""
    found = sorted(set(languages))
    for definition in definitions:
        if not any(applies(definition, language) for language in found):
            raise ToolkitError(
                f"The system {definition.name!r} is for English only, and the parser's language is "
                f"{found[0]}. Use dep, dep-partial, bow, tfidf, or neural with a --model for it."
            )


def signature(db: Database, definition: Definition, dataset: Dataset) -> str:
    """One line that names everything that a run's decisions depend on."""
    system = definition.system
    rules = [_fingerprint(db, layer) for layer in (TRIPLETS, *system.layers)]
    settings = ",".join(f"{name}={_plain(value)}" for name, value in system.describe().items())
    lexicon = [
        wordnet.version() * (dataset.language == "en"),
        user_synonyms.fingerprint(db, dataset.language),
    ]
    parts = {
        "data": dataset.data_hash,
        "parser": dataset.parser,
        "rules": fingerprints.of_values(rules, layers.rules_fingerprint("score"))[:8],
        "lexicon": "+".join(filter(None, lexicon)) or "none",
        "system": f"{definition.kind}({settings})",
        "toolkit": __version__,
    }
    return "|".join(f"{name}:{value}" for name, value in parts.items())


def imported_signature(settings: Mapping[str, Any], dataset: Dataset) -> str:
    """The signature of a run that another system made."""
    return f"data:{dataset.data_hash}|system:imported({settings['content']})|toolkit:{__version__}"


def sign_again(db: Database, run: catalog.Run, dataset: Dataset) -> None:
    """Record that a run holds for a dataset that has changed in nothing that a scorer sees."""
    if run.kind == IMPORTED:
        signed = imported_signature(run.settings, dataset)
    else:
        signed = signature(db, _definition(db, run), dataset)
    db.execute("update _store.runs set signature = ? where run_id = ?", signed, run.id)


def decide(
    db: Database, run_id: int, definition: Definition, dataset: Dataset, size: int = 0
) -> None:
    """Store the decisions of a run that has none, on a dataset that has the system's layers."""
    system, title = definition.system, f"Scoring {definition.name} on {dataset.name}"
    with progress.stage(title, len(dataset.pair_keys), "pairs") as advance:
        for batch in batches([dataset], size or system.batch_size):
            with showing(db, batch):
                system.score(db, run_id)
            advance(len(batch.keys))
    if isinstance(system, Trainable):
        with db.variables(dataset_id=dataset.id, digests=system.fitted.training.digests):
            db.insert("seen", "train/seen", run_id=run_id)


def record(
    db: Database, run_id: int, definition: Definition, dataset: Dataset, signed: str
) -> None:
    """Enter a run in the catalog."""
    settings = json.dumps(definition.settings, sort_keys=True)
    row = (run_id, definition.name, dataset.id, definition.kind, settings, signed)
    db.execute("insert into _store.runs values (?, ?, ?, ?, ?, ?)", *row)


def _make(db: Database, run_id: int, definition: Definition, dataset: Dataset, signed: str) -> None:
    system = definition.system
    for layer in system.layers:
        _derive(db, layer)
    if isinstance(system, Precomputing):
        system.precompute(db, dataset)
    size = min(system.batch_size, len(dataset.pair_keys))
    memory.shrinking(db, size, partial(_store, db, run_id, definition, dataset, signed))


def _store(
    db: Database, run_id: int, definition: Definition, dataset: Dataset, signed: str, size: int
) -> None:
    with db.transaction():
        catalog.delete_rows(db, "run_id", run_id)
        decide(db, run_id, definition, dataset, size)
        record(db, run_id, definition, dataset, signed)


def _derive(db: Database, layer: Layer) -> None:
    layers.apply(db, layer, _fingerprint(db, layer))


def _fingerprint(db: Database, layer: Layer) -> str:
    words = word_lists.fingerprint(db)
    if layer is TRIPLETS:
        return layer.fingerprint(words)
    return layer.fingerprint(TRIPLETS.fingerprint(words) + wordnet.version())


def _definition(db: Database, run: catalog.Run) -> Definition:
    return replace(registry.find(db, run.system), settings=run.settings)


def _plain(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "+".join(value) if isinstance(value, list | tuple) else str(value)


def scored(definitions: Sequence[Definition], datasets: Sequence[Dataset]) -> list[str]:
    """The names of the systems that apply to some of the datasets, with a notice of the others."""
    for dataset in datasets:
        if names := [each.name for each in definitions if not applies(each, dataset.language)]:
            log.warning(
                "For English only, so not scored on %s: %s.", dataset.name, ", ".join(names)
            )
    return [d.name for d in definitions if any(applies(d, each.language) for each in datasets)]
