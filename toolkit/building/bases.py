"""Finds the run that a layered system starts from."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from toolkit.db import catalog
from toolkit.db.catalog import Run
from toolkit.db.gateway import Database
from toolkit.errors import UsageError
from toolkit.systems import registry
from toolkit.systems.definitions import KINDS, Definition


def resolved(
    db: Database | None, systems: Sequence[Definition], fields: Mapping[str, Any]
) -> list[Definition]:
    """The systems, each layered one with its base, and then the bases that this call describes.

    A base that is given as a function, or with settings, is scored as if it had been named.
    """
    named, found = {each.name: each for each in systems}, []
    for system in systems:
        if system.over is None:
            found.append(system)
            continue
        given = fields.get("over", system.over)
        if db and given in registry.imported(db):
            found.append(system.changed({"over": given}))
            continue
        base = registry.find(db, given, registry.stored_name(db, given))
        base = named.get(base.name) or base.changed(fields)
        if base.over is not None:
            raise UsageError(f"{base.name!r} is a hybrid itself. Give --over the run under it.")
        if base.function is not None or fields.keys() & set(KINDS[base.kind].options):
            named.setdefault(base.name, base)
        found.append(replace(system.changed({"over": base.name}), base=base))
    return [*found, *list(named.values())[len(systems) :]]


def run_under(db: Database, definition: Definition, dataset: str) -> Run | None:
    """The run of a layered system's base on a dataset, finished or waiting."""
    runs = catalog.runs(db) if definition.over else []
    return next(
        (run for run in runs if (run.system, run.dataset) == (definition.over, dataset)), None
    )
