"""Chooses the systems of any command, and scores them on stored datasets."""

import logging
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from typing import cast

from toolkit.building import additions, changes, keeping, runs
from toolkit.building.additions import Additions
from toolkit.building.refresh import STANDING, refresh
from toolkit.db import catalog
from toolkit.db.catalog import Dataset, Run
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError
from toolkit.systems import registry
from toolkit.systems.definitions import (
    BUILT_IN,
    FUNCTION,
    HYBRID,
    NEURAL,
    VERIFICATION,
    Definition,
    require_applies,
    untaken,
)
from toolkit.systems.function.loading import Given
from toolkit.systems.neural.system import AUTO, Neural
from toolkit.systems.settings import Settings

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Choice:
    """The systems that a command names, and after them any base that it describes."""

    systems: list[Definition]
    added: Additions

    @property
    def own(self) -> list[Definition]:
        """Those that a database is to keep under their names."""
        return [each for each in self.systems if each.name != each.kind or each.kind == FUNCTION]


def choose(
    db: Database | None,
    named: Sequence[Given],
    settings: Settings,
    as_name: str | None = None,
    *,
    default: Sequence[str] = (),
    like: Dataset | None = None,
    makes_runs: bool = False,
    only_warns: bool = False,
) -> Choice:
    """Find the systems, and give each the settings that it takes. Nothing is stored or asked.

    Where none is named, `--over` means `hybrid` and `--model` means `neural`. With `like`, each is
    as it was scored, on that dataset if it was. A command that `makes_runs` gives a function its
    own name, and layers over the stored runs. One that `only_warns` allows an unused setting.
    """
    named = named or ([HYBRID] if settings.over else [NEURAL] if settings.model else default)
    if not named:
        raise UsageError("No system is named. Name one, such as dep.")
    if as_name is not None and len(named) > 1:
        raise UsageError("--as names one system, and there are several. Give them one by one.")
    found = [registry.find(db, each, as_name, by_own_name=makes_runs) for each in named]
    names = [each.name for each in found]
    for name in (each.name for each in found if each.kind == VERIFICATION):
        raise UsageError(f"{name!r} is trained to check answers. Use it with `toolkit verify`.")
    if twice := [name for name in names if names.count(name) > 1]:
        raise UsageError(f"Two systems would be named {twice[0]!r}. Give each its own --as.")
    if as_name in BUILT_IN:
        raise UsageError(f"{as_name!r} is built in. Give --as another name.")
    added, fields = additions.split(settings)
    if settings.model:  # or it would inherit that of a kept model
        fields.setdefault("precision", AUTO)
    own = {name: value for name, value in fields.items() if name != "over"}
    systems = {s.name: (_as_scored(db, s, like) if like else s).changed(own) for s in found}
    bases = {}
    for name in (name for name in names if systems[name].over is not None):
        over = settings.over or str(systems[name].over)
        if not (db and over in registry.imported(db)):
            base = registry.find(db, over, by_own_name=False)
            if base.over is not None:
                raise UsageError(f"{base.name!r} is a hybrid itself. Give --over the run under it.")
            is_described = base.names_function or bool(fields.keys() & set(base.options))
            if like or (makes_runs and not is_described):
                base = _as_scored(db, base, like)
            bases[name] = base = systems.get(base.name) or base.changed(fields)
            systems |= {base.name: base} if is_described else {}
            over = base.name
        systems[name] = systems[name].changed({"over": over})
    if fault := untaken([*systems.values()], fields):
        if not only_warns:
            raise fault
        log.warning("Warning: a setting is not used. %s", fault)
    chosen = [replace(each, base=bases.get(each.name)) for each in systems.values()]
    return Choice([precise(db, each) for each in chosen], added)


def _as_scored(db: Database | None, system: Definition, dataset: Dataset | None) -> Definition:
    """With the settings of its run on this dataset, or else of its latest."""
    own = (
        [run for run in catalog.runs(db) if run.system == system.name and not run.judges]
        if db
        else []
    )
    own.sort(key=lambda run: dataset is not None and run.dataset == dataset.name)
    if own and own[-1].kind == system.kind != FUNCTION:
        return replace(system, settings=own[-1].settings)
    return system


def precise(db: Database | None, definition: Definition) -> Definition:
    """With the precision that `auto` comes to, for a model and for one that is a base."""
    if definition.base:
        return replace(definition, base=precise(db, definition.base))
    if definition.kind != NEURAL or definition.settings.get("precision", AUTO) != AUTO:
        return definition
    return definition.changed({"precision": cast(Neural, definition.system).fastest(db)})


def score(
    db: Database,
    systems: Sequence[Given],
    datasets: Sequence[str],
    as_name: str | None,
    settings: Settings,
    replace: bool,
) -> list[Run]:
    """Score, and return those runs."""
    targets = catalog.parsed_datasets(db, datasets)
    if not targets:
        raise ToolkitError("The database has no dataset. Add one with `toolkit build-db`.")
    choice = choose(db, systems, settings, as_name, makes_runs=True)
    languages = [each.language for each in targets]
    require_applies(choice.systems, languages)
    take_up(db, choice, languages, admit(db, choice, replace=replace, ask_again=replace))
    return apply(db, choice, targets)


def admit(
    db: Database, choice: Choice, *, replace: bool = False, ask_again: bool = False
) -> set[str]:
    """Refuse systems that would lose or mix what is stored; return the functions that start anew.

    This is where functions are asked again about a few of their stored verdicts. Call it once in
    a command, outside any transaction, and before the command has changed anything.
    """
    for each in choice.own:
        keeping.check(db, each, replace=replace)
    return {
        each.name
        for each in choice.own
        if keeping.starts_anew(db, each, replace=replace, ask_again=ask_again)
    }


def take_up(db: Database, choice: Choice, languages: Sequence[str], anew: Set[str]) -> None:
    """Store the synonyms and the systems that `admit` has passed, and settle the runs."""
    with db.transaction():
        choice.added.store(db, languages)
        for definition in choice.own:
            keeping.keep(db, definition, anew=definition.name in anew)
        changes.settle(db)


def apply(db: Database, choice: Choice, datasets: Sequence[Dataset]) -> list[Run]:
    """Make the runs, and return them. The systems' hidden runs on other datasets follow."""
    names, targets = [each.name for each in choice.systems], [each.name for each in datasets]
    refresh(db, *STANDING)
    runs.score(db, choice.systems, datasets)
    renew_waiting(db, [run.id for run in catalog.runs(db) if run.system in names])
    for name in names:
        keeping.finish(db, name)
    made = {(run.system, run.dataset): run for run in catalog.runs(db) if run.signature}
    return [made[name, each] for each in targets for name in names if (name, each) in made]


def renew_waiting(db: Database, run_ids: Sequence[int]) -> None:
    """Make those of these runs again that were cleared when their inputs changed."""
    if waiting := [run for run in catalog.runs(db) if run.id in run_ids and not run.signature]:
        refresh(db, *STANDING)
        runs.renew(db, waiting)
