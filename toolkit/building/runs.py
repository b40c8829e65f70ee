"""Makes runs: systems' decisions on datasets."""

import logging
from collections.abc import Sequence
from functools import partial

from toolkit import progress
from toolkit.building import bases, stamps
from toolkit.building.refresh import refresh
from toolkit.db import catalog, memory, working
from toolkit.db.catalog import Dataset, Run
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError
from toolkit.systems import answers, registry
from toolkit.systems.batches import scopes
from toolkit.systems.definitions import FUNCTION, Definition, Outdated
from toolkit.systems.protocol import Costly
from toolkit.systems.training import Trainable

log = logging.getLogger(__name__)


class NoBase(ToolkitError):
    """A layered system has no run to start from, and the toolkit cannot make one."""


def score(db: Database, definitions: Sequence[Definition], datasets: Sequence[Dataset]) -> None:
    """Make the runs that are missing or stale, past an outdated model.

    The cheap ones come first, and those that rest on others last.
    """
    faults: dict[str, Outdated] = {}
    for dataset in datasets:
        if names := [each.name for each in definitions if not each.applies(dataset.language)]:
            log.warning(
                "For English only, so not scored on %s: %s.", dataset.name, ", ".join(names)
            )
    work = [(each, dataset) for dataset in datasets for each in definitions]
    for definition, dataset in sorted(work, key=lambda w: (w[0].over is not None, w[0].is_costly)):
        try:
            make(db, definition, dataset)
        except Outdated as fault:
            faults[definition.name] = fault
        except NoBase as fault:
            if not any(bases.run_under(db, definition, each.name) for each in datasets):
                raise
            log.warning("%s", fault)
    if faults:
        others = ["The other systems are scored."] * (len(definitions) > len(faults))
        raise Outdated("\n".join([*map(str, faults.values()), *others]))


def renew(db: Database, runs: Sequence[Run]) -> None:
    """Make those of these runs again that are stale and cheap. One that fails stops no other."""
    for run in runs:
        if run.is_stale and not (definition := registry.of_run(db, run)).is_costly:
            try:
                make(db, definition, *catalog.datasets(db, [run.dataset]))
            except ToolkitError as error:
                log.warning("%s is not scored on %s again. %s", run.system, run.dataset, error)


def make(db: Database, definition: Definition, dataset: Dataset) -> None:
    """Make one run, unless it is stored and current."""
    key = definition.name, dataset.name
    old = next((run for run in catalog.runs(db) if (run.system, run.dataset) == key), None)
    if not definition.applies(dataset.language):
        if old and not definition.is_precious:
            log.warning("The run of %s on %s is dropped: that system is for English only.", *key)
            with db.transaction():
                catalog.delete_rows(db, "run_id", old.id)
        return
    if definition.over is not None:
        _make_base(db, definition, dataset)
    stamp, system = stamps.stamp(db, definition, dataset), definition.system
    if old and old.fingerprint == stamp.fingerprint:
        if definition.is_costly:
            log.info("%s has answered all of %s already, so it is not asked again.", *key)
        return
    if old:
        log.info("Scoring %s on %s again: its settings, inputs or rules have changed.", *key)
    refresh(db, system.recipe)
    if isinstance(system, Costly):
        answers.collect(db, system, definition.name, dataset)
        stamp = stamps.stamp(db, definition, dataset, answers.commits(db, system, dataset))
    run = Run(
        old.id if old else db.next_id("runs", "run_id"),
        *(*key, definition.kind, dict(definition.settings), stamp.signature, system.traits),
        inputs=stamps.inputs(db, definition, dataset),
        fingerprint=stamp.fingerprint,
    )
    size = min(system.most_pairs, len(dataset.pair_keys))
    memory.shrinking(db, size, partial(store, db, run, definition, dataset))


def _make_base(db: Database, definition: Definition, dataset: Dataset) -> None:
    """A finished run is left as it is. A new one gets the settings of that system's latest."""
    run, base = bases.run_under(db, definition, dataset.name), definition.base
    if run and not run.signature:
        make(db, registry.of_run(db, run), dataset)
    elif not run and base and base.kind != FUNCTION:
        others = [each for each in catalog.runs(db) if each.system == base.name]
        make(db, registry.of_run(db, others[-1]) if others else base, dataset)
    if not bases.run_under(db, definition, dataset.name):
        raise NoBase(
            f"{definition.name} is not scored on {dataset.name}, where {definition.over!r} has no "
            "run. Import or score that first."
        )


def store(db: Database, run: Run, definition: Definition, dataset: Dataset, size: int) -> None:
    """Put a run in the place of any earlier one. What its system reads must be there."""
    system, title = definition.system, f"Scoring {definition.name} on {dataset.name}"
    with db.transaction(), progress.stage(title, len(dataset.pair_keys), "pairs") as advance:
        if dataset.is_stored:
            catalog.delete_rows(db, "run_id", run.id)
        for scope in scopes([dataset], size):
            with working.batch(db, system.recipe, scope, run_id=run.id) as batch:
                system.score(batch)
            advance(scope["size"])
        if isinstance(system, Trainable):
            digests = system.fitted.training.digests
            db.insert("seen", "train/seen", run_id=run.id, dataset_id=dataset.id, digests=digests)
        catalog.record(db, run, dataset)
