"""`score`: systems, variants of them, or functions, on stored datasets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from toolkit.building import additions, bases, changes, keeping, runs
from toolkit.building.additions import Additions
from toolkit.building.refresh import STANDING, refresh
from toolkit.db import catalog
from toolkit.db.catalog import Dataset, Run
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError
from toolkit.systems import registry
from toolkit.systems.definitions import BUILT_IN, NEURAL, Definition, require_applies, untaken
from toolkit.systems.function.loading import Given
from toolkit.systems.neural.system import AUTO, Neural
from toolkit.systems.settings import Settings


@dataclass(frozen=True)
class Choice:
    """The systems that a command names, with its settings. `untaken` is a setting's fault."""

    systems: list[Definition]
    added: Additions
    untaken: UsageError | None


def choose(
    db: Database | None, named: Sequence[Given], settings: Settings, as_name: str | None = None
) -> Choice:
    """Find the systems, and give each the settings that it takes. Nothing is stored or run."""
    if not named:
        raise UsageError("No system is named. Name one, such as dep.")
    if as_name is not None and len(named) > 1:
        raise UsageError("--as names one system, and there are several. Score them one by one.")
    found = [registry.find(db, each, as_name) for each in named]
    names = [each.name for each in found]
    if twice := [name for name in names if names.count(name) > 1]:
        raise UsageError(f"Two systems would be named {twice[0]!r}. Score each with its own --as.")
    added, fields = additions.split(settings)
    own = {name: value for name, value in fields.items() if name != "over"}
    systems = bases.resolved(db, [each.changed(own) for each in found], fields)
    return Choice([_precise(db, each) for each in systems], added, untaken(systems, fields))


def _precise(db: Database | None, definition: Definition) -> Definition:
    """With the precision that `auto` comes to, for a model and for one that is a base."""
    if definition.base:
        return replace(definition, base=_precise(db, definition.base))
    if definition.kind != NEURAL or definition.settings.get("precision", AUTO) != AUTO:
        return definition
    settings = {name: value for name, value in definition.settings.items() if name != "precision"}
    plain = replace(definition, settings=settings)
    precision = cast(Neural, plain.system).fastest(db)
    return plain if precision == Neural.precision else plain.changed({"precision": precision})


def own_systems(choice: Choice) -> list[Definition]:
    """Those that a database is to keep under their names."""
    return [each for each in choice.systems if each.name not in BUILT_IN or each.name != each.kind]


def score(
    db: Database,
    systems: Sequence[Given],
    datasets: Sequence[str],
    as_name: str | None,
    settings: Settings,
    replace: bool,
) -> list[Run]:
    """Score, and return those runs."""
    choice = choose(db, systems, settings, as_name)
    if choice.untaken:
        raise choice.untaken
    targets = catalog.datasets(db, datasets)
    if not targets:
        raise ToolkitError("The database has no dataset. Add one with `toolkit build-db`.")
    languages = [each.language for each in targets]
    require_applies(choice.systems, languages)
    own = own_systems(choice)
    for definition in (each for each in choice.systems if each in own or each.name == as_name):
        keeping.check(db, definition, replace=replace)
        if replace:
            keeping.require_callable(definition)
    take_up(db, choice, languages, ask_again=replace)
    return apply(db, choice, targets)


def take_up(db: Database, choice: Choice, languages: Sequence[str], *, ask_again: bool) -> None:
    """Store the user's systems and synonyms, and settle the runs that they outdate."""
    with db.transaction():
        choice.added.store(db, languages)
        for definition in own_systems(choice):
            keeping.keep(db, definition, ask_again=ask_again and definition.function is not None)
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
