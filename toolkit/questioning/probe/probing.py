"""`probe`: has systems decide the rewrites of a dataset, and counts their failures."""

import logging
import shlex
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from toolkit.analysis import gates, stored_standing
from toolkit.analysis.standing import Standing
from toolkit.building import scoring
from toolkit.building.additions import Additions
from toolkit.db import catalog
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError
from toolkit.questioning.probe import kinds, storing
from toolkit.result import Result
from toolkit.systems import registry
from toolkit.systems.definitions import require_applies
from toolkit.systems.function.loading import Given
from toolkit.systems.settings import Settings

log = logging.getLogger(__name__)


def probe(
    db: Database,
    dataset: str,
    systems: Sequence[Given],
    wanted: storing.Wanted,
    settings: Settings,
    as_name: str | None,
    requirements: Sequence[gates.Requirement] = (),
) -> Result:
    """Failure rates by kind, of these systems or of all that have decided the rewrites.

    If there are none, the rows only count the rewrites.
    """
    (parent,) = catalog.parsed_datasets(db, [dataset])
    imported = [str(each) for each in systems if each in registry.imported(db)]
    called = [each for each in systems if each not in imported]
    choice = scoring.Choice([], Additions())
    if called or settings.over or as_name:
        choice = scoring.choose(db, called, settings, as_name, like=parent)
    require_applies(choice.systems, [parent.language])
    anew = scoring.admit(db, choice)
    rewrites = storing.provide(db, parent, wanted)
    scoring.take_up(db, choice, [parent.language], anew)
    kind_names = [each.name for each in kinds.named(wanted.kinds)]
    _ask(db, choice, parent, rewrites, kind_names)
    names = [*(each.name for each in choice.systems), *imported] or _scored(db, parent, rewrites)
    for name in names:
        _require_runs(db, name, parent, rewrites)
    where = {"dataset": rewrites.name, "kinds": kind_names}
    if not names:
        if requirements:
            raise UsageError("--require has no system to test. Name one with --system.")
        return db.select("probe/kind_counts", **where)
    rows = db.select("probe/failure_rates", systems=names, **where)
    runs = standings(db, names, rewrites.name, kind_names)
    for run in (run for run in runs if all(row["system"] != run.system for row in rows)):
        cause = (
            "has decided none of them" if run.is_partial else "is right on none of their parents"
        )
        log.warning("No rewrite counts for %s: it %s.", run.system, cause)
    beneath = stored_standing.of_runs(db, names, [parent.name])
    singled_out = [name for name in kind_names if name in wanted.kinds]
    gates.require(rows, requirements, runs=runs, beneath=beneath, kinds=singled_out)
    return rows


def standings(
    db: Database, systems: Sequence[str], dataset: str, kind_names: Sequence[str]
) -> list[Standing]:
    """Those of runs on rewrites, where a run is whole if it has all that count for its system."""
    decided = defaultdict(list)
    for row in db.select("probe/due_pairs", dataset=dataset, systems=systems, kinds=kind_names):
        decided[row["system"]].append(row["is_decided"])
    return [
        replace(each, coverage=fmean(decided[each.system] or [1]))
        for each in stored_standing.of_runs(db, systems, [dataset])
    ]


def _ask(
    db: Database,
    choice: scoring.Choice,
    parent: Dataset,
    rewrites: Dataset,
    kind_names: Sequence[str],
) -> None:
    """Score the parents, and then the rewrites that count for a system, or for one over it."""
    scoring.apply(db, choice, [parent])
    for system in sorted(choice.systems, key=lambda each: each.over is not None):
        served = [each.name for each in choice.systems if system.name in (each.name, each.over)]
        due = db.select("probe/due_pairs", dataset=rewrites.name, systems=served, kinds=kind_names)
        narrowed = replace(rewrites, wanted=frozenset(row["pair_key"] for row in due))
        scoring.apply(db, replace(choice, systems=[system]), [narrowed])


def _scored(db: Database, *both: Dataset) -> list[str]:
    """The systems with runs on both datasets, once those that wait are scored again."""
    names = [each.name for each in both]
    scoring.renew_waiting(db, [run.id for run in catalog.among(catalog.runs(db), (), names)])
    runs = catalog.scored_runs(db, (), names)
    catalog.tell_of_stale(runs)
    systems = [run.system for run in runs]
    return [name for name in dict.fromkeys(systems) if systems.count(name) == len(both)]


def _require_runs(db: Database, system: str, *both: Dataset) -> None:
    decided = {run.dataset for run in catalog.runs(db) if run.system == system and run.signature}
    for name in (each.name for each in both if each.name not in decided):
        dataset, run = shlex.quote(name), shlex.quote(system)
        raise ToolkitError(
            f"{system!r} has no run on {name}, and the toolkit cannot compute one. Write the pairs "
            f"with `toolkit export --out DIR --view pairs --dataset {dataset}`, and add a model's "
            f"predictions with `toolkit import-run FILE --dataset {dataset} --as {run}`."
        )
