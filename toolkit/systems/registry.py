"""Systems by name: the built-in ones, those that a database keeps, and users' functions."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError, unknown
from toolkit.systems.definitions import BUILT_IN, FUNCTION, VERIFICATION, Definition
from toolkit.systems.function import loading, versions
from toolkit.systems.function.loading import Callee, Given


def kept(db: Database | None) -> dict[str, Definition]:
    """The systems that a user has named."""
    rows = db.execute("select name, kind, settings, model from _store.systems") if db else []
    # `passing` outranks the settings, so that no stored row can name code to run.
    passing = {FUNCTION: {"callee": None}}
    return {
        name: Definition(name, kind, json.loads(settings), model, passing.get(kind, {}))
        for name, kind, settings, model in rows
    }


def find(
    db: Database | None, given: Given, as_name: str | None = None, *, by_own_name: bool = True
) -> Definition:
    """The system with this name, or this function, perhaps under another name. It runs no code.

    Unless it goes `by_own_name`, a function takes the one name that it is kept under.
    """
    known = _known(db)
    if isinstance(given, str) and given in known:
        return replace(known[given], name=given if as_name is None else as_name)
    if db and given in imported(db):
        raise not_computable(str(given))
    if not loading.is_function(given):
        remedy = "A function of your own is named as FILE.py:NAME."
        raise unknown("system", str(given), known, remedy=remedy)
    settings = {"origin": loading.origin_of(given), "version": versions.version_of(given)}
    name = loading.name_of(given) if as_name is None else as_name
    if as_name is None and not by_own_name and len(names := _kept_as(known, **settings)) == 1:
        name = names[0]
    if name in known and known[name].kind == FUNCTION:
        settings = {**known[name].settings, **settings}
    return Definition(name, FUNCTION, settings, passing={"callee": Callee(given)})


def not_computable(name: str) -> ToolkitError:
    """The error for an imported run that is asked about a new pair."""
    return ToolkitError(
        f"{name!r} is an imported run, which the toolkit cannot compute. Use it with `eval`, "
        "`explain` or `compare`; `import-run` adds its predictions on another dataset."
    )


def of_run(db: Database, run: catalog.Run) -> Definition:
    """What would make a run again."""
    known = _known(db)
    if run.kind == VERIFICATION and getattr(known.get(run.system), "kind", "") != VERIFICATION:
        return Definition(run.system, VERIFICATION, run.settings)  # it is named after its judge
    if run.system not in known:
        raise unknown("system", run.system, known)
    return replace(known[run.system], settings=run.settings)


def judges_of(db: Database | None, definition: Definition) -> list[Definition]:
    """The systems that a verification asks, a base first. One that is kept is as it is kept now."""
    own = kept(db) if definition.kind == VERIFICATION else {}
    found = []
    for each in definition.settings.get("judges", ()):
        is_kept = each["name"] in own and own[each["name"]].kind == each["kind"]
        unnamed = {"callee": None} if each["kind"] == FUNCTION else {}
        plain = Definition(each["name"], each["kind"], each["settings"], passing=unnamed)
        found.append(own[each["name"]] if is_kept else plain)
    return found


def checked_judges(settings: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The judges that a model file names. Raises ValueError or TypeError if they are none."""
    try:
        found = judges_of(None, Definition("", VERIFICATION, settings))
        for each in found:
            each.describe()
    except KeyError as error:
        raise ValueError(f"its judge lacks or misnames {error}") from None
    if len(found) not in (1, 2) or any(each.kind == VERIFICATION for each in found):
        raise ValueError("it names no judge")
    return list(settings["judges"])


def run_names(db: Database, systems: Sequence[Given]) -> list[str]:
    """The names that these systems' runs have. It runs no code."""
    stored = [run.system for run in catalog.runs(db)]
    return [
        str(each) if each in stored or not loading.is_function(each) else _scored_as(db, each)
        for each in systems
    ]


def imported(db: Database) -> list[str]:
    """The names of the imported runs."""
    return [run.system for run in catalog.runs(db) if run.traits.is_imported]


def _known(db: Database | None) -> dict[str, Definition]:
    return {name: Definition(name, name) for name in BUILT_IN} | kept(db)


def _kept_as(known: Mapping[str, Definition], origin: str, version: str | None) -> list[str]:
    """The names of this version of a function, wherever it lay, or else of what its file held."""
    stored = {name: each.settings for name, each in known.items() if each.kind == FUNCTION}
    by_version = {name for name in stored if stored[name]["version"] == version}
    by_origin = {name for name in stored if stored[name]["origin"] == origin}
    names = by_origin & by_version or by_version
    if not names:  # closures and partials share an origin
        is_one = loading.is_function(origin)
        names = {n for n in by_origin if is_one or stored[n]["version"] == versions.UNRECORDED}
    return sorted(name for name in names if name.rpartition("@")[0] not in names)


def _scored_as(db: Database, function: Given) -> str:
    origin, version, known = loading.origin_of(function), None, kept(db)
    with suppress(ToolkitError):  # a run outlives its file
        version = versions.version_of(function)
    names = _kept_as(known, origin, version)
    if not names:
        raise ToolkitError(f"The function {origin} has no run. Make one with `toolkit score`.")
    if len(names) > 1:
        raise UsageError(f"{origin} is scored as {' and '.join(names)}. Give one of those names.")
    if version and known[names[0]].settings["version"] not in (version, versions.UNRECORDED):
        raise ToolkitError(
            f"{origin} has changed since it was scored. Score it again, or give the name "
            f"{names[0]} for the earlier run."
        )
    return names[0]
