"""Systems by name: the built-in ones, those that a database keeps, and users' functions."""

import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError, unknown
from toolkit.systems.definitions import BUILT_IN, FUNCTION, Definition
from toolkit.systems.function import loading, versions
from toolkit.systems.function.loading import Given

log = logging.getLogger(__name__)


def kept(db: Database | None) -> dict[str, Definition]:
    """The systems that a user has named."""
    rows = db.execute("select name, kind, settings, model from _store.systems") if db else []
    # `passing` outranks the settings, so that no stored row can name code to run.
    passing = {FUNCTION: {"given": None}}
    return {
        name: Definition(name, kind, json.loads(settings), model, passing.get(kind, {}))
        for name, kind, settings, model in rows
    }


def find(db: Database | None, given: Given, as_name: str | None = None) -> Definition:
    """The system with this name, or this function, perhaps under another name. It runs no code."""
    known = _known(db)
    if isinstance(given, str) and given in known:
        return replace(known[given], name=given if as_name is None else as_name)
    if db and given in imported(db):
        raise not_computable(str(given))
    if not loading.is_function(given):
        remedy = "A function of your own is named as FILE.py:NAME."
        raise unknown("system", str(given), known, remedy=remedy)
    name = loading.name_of(given) if as_name is None else as_name
    settings = {"source": loading.source_of(given), "version": versions.version_of(given)}
    if name in known and known[name].kind == FUNCTION:
        settings = {**known[name].settings, **settings}
    return Definition(name, FUNCTION, settings, passing={"given": given})


def not_computable(name: str) -> ToolkitError:
    """The error for an imported run that is asked about a new pair."""
    return ToolkitError(
        f"{name!r} is an imported run, which the toolkit cannot compute. Use it with `eval`, "
        "`explain` or `compare`; `import-run` adds its predictions on another dataset."
    )


def of_run(db: Database, run: catalog.Run) -> Definition:
    """What would make a run again."""
    known = _known(db)
    if run.system not in known:
        raise unknown("system", run.system, known)
    return replace(known[run.system], settings=run.settings)


def run_names(db: Database, systems: Sequence[Given]) -> list[str]:
    """The names that these systems' runs have. It runs no code."""
    stored = [run.system for run in catalog.runs(db)]
    return [
        str(each) if each in stored or not loading.is_function(each) else _kept_as(db, each)
        for each in systems
    ]


def stored_name(db: Database | None, given: Given) -> str | None:
    """The name under which this very version of a function is kept, if it is."""
    if str(given) in _known(db) or not loading.is_function(given):
        return None
    version, own = versions.version_of(given), loading.name_of(given)
    names = [name for name, each in kept(db).items() if each.settings.get("version") == version]
    return own if own in names else min(names, default=None)


def imported(db: Database) -> list[str]:
    """The names of the imported runs."""
    return [run.system for run in catalog.runs(db) if run.traits.is_imported]


def _known(db: Database | None) -> dict[str, Definition]:
    return {name: Definition(name, name) for name in BUILT_IN} | kept(db)


def _kept_as(db: Database, function: Given) -> str:
    """The name of this version of a function, wherever it lay, or else of an earlier one."""
    stored = {name: each.settings for name, each in kept(db).items() if each.kind == FUNCTION}
    source, version = loading.source_of(function), None
    with suppress(ToolkitError):  # a run outlives its file
        version = versions.version_of(function)
    by_source = {name for name in stored if stored[name]["source"] == source}
    by_version = {name for name in stored if stored[name]["version"] == version}
    names = sorted(by_source & by_version or by_version or by_source)
    if not names:
        raise ToolkitError(f"The function {source} has no run. Make one with `toolkit score`.")
    if len(names) > 1:
        raise UsageError(f"{source} is scored as {' and '.join(names)}. Give one of those names.")
    if version and not by_version:
        log.warning("%s has changed since it was scored as %s.", source, names[0])
    return names[0]
