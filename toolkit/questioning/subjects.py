"""Finds the systems to question, each with the settings that it was scored with."""

from collections.abc import Sequence
from dataclasses import replace

from toolkit.building import keeping, scoring
from toolkit.building.additions import Additions
from toolkit.building.scoring import Choice
from toolkit.db import catalog
from toolkit.db.catalog import Dataset, Run
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError
from toolkit.systems import registry
from toolkit.systems.definitions import FUNCTION, Definition, require_applies
from toolkit.systems.function.loading import Given
from toolkit.systems.settings import Settings


def choose(
    db: Database, named: Sequence[Given], dataset: Dataset, settings: Settings, as_name: str | None
) -> Choice:
    """The systems, and after them any base that this call names. Nothing is stored or run."""
    if as_name is not None and len(named) != 1:
        raise UsageError("--as names one system. Give it with one --system.")
    choices = [_choose(db, each, dataset, settings, as_name) for each in named]
    if choices and all(faults := [each.untaken for each in choices]):
        raise next(filter(None, faults))
    found: dict[str, Definition] = {}
    for system in [c.systems[0] for c in choices] + [s for c in choices for s in c.systems[1:]]:
        same = found.setdefault(system.name, _as_scored(db, system, dataset))
        if same.kind == FUNCTION and same.settings != system.settings:
            raise UsageError(f"Two systems would be named {same.name!r}. Give each its own --as.")
    choice = Choice(list(found.values()), Additions(), None)
    require_applies(choice.systems, [dataset.language])
    for system in scoring.own_systems(choice):
        try:
            keeping.check(db, system, replace=False)
        except UsageError:
            raise
        except ToolkitError as error:
            if "--replace" not in str(error):
                raise
            raise ToolkitError(
                f"{error} It is `toolkit score` that takes that --replace."
            ) from None
    return choice


def _choose(
    db: Database, given: Given, dataset: Dataset, settings: Settings, as_name: str | None
) -> Choice:
    name = registry.stored_name(db, given) if as_name is None else as_name
    run = _nearest_run(db, name or str(given), dataset)
    if run and settings.over is None:
        settings = replace(settings, over=run.settings.get("over"))
    return scoring.choose(db, [given], settings, name)


def _as_scored(db: Database, system: Definition, dataset: Dataset) -> Definition:
    if system.base:
        return replace(system, base=_as_scored(db, system.base, dataset))
    run = _nearest_run(db, system.name, dataset)
    if run and run.kind == system.kind != FUNCTION and system.over is None:
        return replace(system, settings=run.settings)
    return system


def _nearest_run(db: Database, name: str, dataset: Dataset) -> Run | None:
    """The system's run on this dataset, or else its latest."""
    own = [run for run in catalog.runs(db) if run.system == name]
    return next((run for run in own if run.dataset == dataset.name), own[-1] if own else None)
