"""Makes runs: systems' decisions on datasets."""

import logging
from collections.abc import Sequence
from functools import partial
from typing import cast

from toolkit import progress
from toolkit.building import keeping, stamps
from toolkit.building.refresh import refresh
from toolkit.db import catalog, memory, working
from toolkit.db.catalog import Dataset, Run
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError
from toolkit.systems import registry, verdicts
from toolkit.systems.batches import scopes
from toolkit.systems.definitions import FUNCTION, NEURAL, VERIFICATION, Definition, Outdated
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
            if not any(stamps.run_under(db, definition, each.name) for each in datasets):
                raise
            log.warning("%s", fault)
    if faults:
        others = ["The other systems are scored."] * (len(definitions) > len(faults))
        raise Outdated("\n".join([*map(str, faults.values()), *others]))


def renew(db: Database, runs: Sequence[Run], *, are_named: bool = False) -> None:
    """Make those of these runs again that are stale and cheap. One that fails stops no other.

    A costly system that the user has named is cheap where all its verdicts are stored.
    """
    for run in (each for each in runs if each.is_stale and each.kind != VERIFICATION):
        definition, (dataset,) = registry.of_run(db, run), catalog.datasets(db, [run.dataset])
        if not definition.is_costly or (are_named and _has_all(db, definition, dataset)):
            try:
                make(db, definition, dataset)
            except ToolkitError as error:
                log.warning("%s is not scored on %s again. %s", run.system, run.dataset, error)


def make(db: Database, definition: Definition, dataset: Dataset) -> None:
    """Make one run, unless it is stored and current."""
    key = definition.name, dataset.name
    if definition.over is not None and definition.applies(dataset.language):
        _make_base(db, definition, dataset)
    old = next((run for run in catalog.runs(db) if (run.system, run.dataset) == key), None)
    if not definition.applies(dataset.language):
        if old and not definition.is_precious:
            log.warning("The run of %s on %s is dropped: that system is for English only.", *key)
            with db.transaction():
                catalog.delete_rows(db, "run_id", old.id)
        return
    stamp, system = stamps.stamp(db, definition, dataset), definition.system
    is_current = old is not None and old.fingerprint == stamp.fingerprint
    if old and is_current and not _is_short(db, old, dataset):
        if definition.is_costly and dataset.wanted is None:
            log.info("%s has a stored verdict on every pair of %s.", *key)
        return
    if old and not is_current:
        log.info("Scoring %s on %s again: its settings, inputs or rules have changed.", *key)
    refresh(db, system.recipe)
    if isinstance(system, Costly):
        keeping.unseal(db, system, verdicts.missing(db, system, dataset))
        verdicts.collect(db, system, definition.name, dataset)
        stamp = stamps.stamp(db, definition, dataset, **verdicts.provenance(db, system, dataset))
    run = Run(
        old.id if old else db.next_id("runs", "run_id"),
        *(*key, definition.kind, dict(definition.settings), stamp.signature, system.traits),
        inputs=stamps.inputs(db, definition, dataset),
        fingerprint=stamp.fingerprint,
    )
    size = min(system.most_pairs, len(dataset.pair_keys))
    memory.shrinking(db, size, partial(store, db, run, definition, dataset))


def _is_short(db: Database, run: Run, dataset: Dataset) -> bool:
    """Whether it lacks wanted pairs, as a costly run does that `probe` has made on rewrites."""
    if not (dataset.has_rewrites and run.kind in (FUNCTION, NEURAL)):
        return False
    decided = db.execute("select pair_key from _store.predictions where run_id = ?", run.id)
    wanted = dataset.pair_keys if dataset.wanted is None else dataset.wanted
    return not {key for (key,) in decided}.issuperset(wanted)


def _has_all(db: Database, definition: Definition, dataset: Dataset) -> bool:
    return not verdicts.missing(db, cast(Costly, definition.system), dataset)


def _make_base(db: Database, definition: Definition, dataset: Dataset) -> None:
    """Only a call that names the layered system may ask a model, and none a function."""
    run, base = stamps.run_under(db, definition, dataset.name), definition.base
    may_ask = base and base.kind == NEURAL
    if run and (not run.signature or (may_ask and (run.is_stale or _is_short(db, run, dataset)))):
        make(db, registry.of_run(db, run), dataset)
    elif run and base:
        renew(db, [run], are_named=True)
    elif base and base.kind != FUNCTION:
        make(db, base, dataset)
    if not (run := stamps.run_under(db, definition, dataset.name)):
        raise NoBase(
            f"{definition.name} is not scored on {dataset.name}, where {definition.over!r} has no "
            "run. Import or score that first."
        )
    if run.outdated_by and base:
        log.warning(
            "%s is outdated on %s until you score %s again.",
            *(definition.name, dataset.name, run.system),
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
        if dataset.is_stored:
            doubt = stamps.doubt(db, definition, dataset)
            db.execute("update _store.runs set outdated_by = ? where run_id = ?", doubt, run.id)
            for other in catalog.among(catalog.runs(db), (), [dataset.name]):
                if other.settings.get("over") == run.system:  # its signature may not show this
                    catalog.outdate(db, other.id)
