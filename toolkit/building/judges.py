"""Chooses the systems that judge the claims of answers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from toolkit.building import scoring
from toolkit.building.additions import Additions
from toolkit.building.scoring import Choice
from toolkit.db.gateway import Database
from toolkit.errors import UsageError
from toolkit.systems import registry
from toolkit.systems.definitions import FUNCTION, JUDGES, NEURAL, VERIFICATION, Definition
from toolkit.systems.function.loading import Given
from toolkit.systems.neural import encoder
from toolkit.systems.settings import Settings


class Panel(NamedTuple):
    """What a run on answers is named after and stamped with, and the system that is asked."""

    verification: Definition
    judge: Definition


def default() -> list[str]:
    """The model where it is installed, since it is right more often."""
    return [NEURAL if encoder.is_installed() else JUDGES[0]]


def choose(
    db: Database | None, named: Sequence[Given], settings: Settings, as_name: str | None = None
) -> tuple[list[Panel], Choice]:
    """A panel for each system, and the choice of their judges. `--threshold` is the claims' own."""
    limit = {} if settings.threshold is None else {"threshold": settings.threshold}
    settings, kept = replace(settings, threshold=None), registry.kept(db)
    trained = {n: kept[n] for n in map(str, named) if n in kept and kept[n].kind == VERIFICATION}
    if trained and (as_name is not None or settings.model):
        raise UsageError(f"{min(trained)!r} is trained with its judge. Leave out --as and --model.")
    plain = [each for each in named if str(each) not in trained]
    choice = Choice([], Additions())
    if plain or not named:
        choice = scoring.choose(db, plain, settings, as_name, default=default())
    panels = [Panel(_verification(each), each) for each in choice.systems[: len(plain) or 1]]
    for each in trained.values():
        panels.append(Panel(each, _trained_judge(db, each, settings)))
        first = panels[-1].judge.base or panels[-1].judge
        if first.names_function and first.name not in {own.name for own in choice.systems}:
            choice.systems.append(first)
    return [Panel(each.verification.changed(limit), each.judge) for each in panels], choice


def _verification(judge: Definition) -> Definition:
    judges = [
        {"name": each.name, "kind": each.kind, "settings": dict(each.settings)}
        for each in filter(None, (judge.base, judge))
    ]
    return Definition(judge.name, VERIFICATION, {"judges": judges})


def _trained_judge(db: Database | None, trained: Definition, settings: Settings) -> Definition:
    """The judge that it was trained with. A function runs only if `--over` names it."""
    first, *above = registry.judges_of(db, trained)
    if settings.over is not None and first.kind == FUNCTION:
        first = scoring.choose(
            db, [settings.over], replace(settings, over=None), first.name
        ).systems[0]
    elif settings.over is not None:
        raise UsageError(f"{trained.name!r} is trained with {first.name}. Leave out --over.")
    first = first.changed(replace(settings, over=None).as_fields())
    return scoring.precise(db, replace(above[0], base=first) if above else first)
