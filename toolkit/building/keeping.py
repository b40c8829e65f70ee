"""Keeps a user's systems under their names, and refuses to lose or mix what is precious."""

import json
import logging
import shlex
from collections.abc import Sequence
from itertools import count
from typing import cast

from toolkit import fingerprints
from toolkit.building import changes, stamps
from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError
from toolkit.readers.records import counted
from toolkit.result import Row
from toolkit.systems import registry, sealed, verdicts
from toolkit.systems.definitions import BUILT_IN, FUNCTION, VERIFICATION, Definition
from toolkit.systems.function.rechecking import recheck
from toolkit.systems.function.system import Function, author_of
from toolkit.systems.function.versions import UNRECORDED
from toolkit.systems.protocol import Costly

log = logging.getLogger(__name__)

_OTHERWISE = "keep both with --as NAME, or start anew with `toolkit score --replace`."
# A run on answers has the settings of its verification, whatever its judge is kept as.
_FOLLOW = "update _store.runs set kind = ?, settings = ? where system = ? and kind != ?"
_FORGET_ABSTENTIONS = """
    delete from _store.verdicts where author = ? and label is null
    and coalesce(p_entailment, p_neutral, p_contradiction, p_not_entailment) is null
"""


def check(db: Database | None, definition: Definition, *, replace: bool) -> None:
    """Refuse a name that is built in or something precious has, and a function that cannot run."""
    name = definition.name
    if name in BUILT_IN or not name.strip():
        raise UsageError(f"{name!r} is built in or blank. Give --as another name.")
    if name == "<lambda>":
        raise UsageError("A lambda has no name for its run. Give one with as_name.")
    if db and name in registry.imported(db):
        raise ToolkitError(f"An imported run is already named {name!r}. Give --as another name.")
    old = registry.kept(db).get(name)
    if old and not replace and old.model_text not in (None, definition.model_text):
        raise ToolkitError(
            f"A trained system is already named {name!r}. Give --as another name, or --replace."
        )
    stored = verdicts.count(db, author_of(name)) if db else 0
    if stored and not replace and definition.kind != FUNCTION:
        raise ToolkitError(
            f"{name!r} is a function with {counted(stored, 'stored verdict')}. "
            "Give --as another name, or --replace."
        )
    if definition.kind == FUNCTION and not stored:
        cast(Function, definition.system).require_ready()


def starts_anew(db: Database, definition: Definition, *, replace: bool, ask_again: bool) -> bool:
    """Whether a function's stored verdicts have to make way. They do only to `replace` them.

    To `ask_again` they do even if nothing has changed. That happens once until `finish` is called,
    so that an interrupted command can be repeated as it was.
    """
    name, old = definition.name, registry.kept(db).get(definition.name)
    if not (old and definition.kind == FUNCTION and verdicts.count(db, author_of(name))):
        return ask_again and definition.names_function
    was, function = cast(Function, old.system), cast(Function, definition.system)
    is_due = ask_again and db.installed(_replacing(name)) != _identity(definition)
    if not is_due and not (fault := _edit(db, was, function) or _drift(db, function)):
        db.mark_installed(stamps.doubt_of(name), None)
        return False
    if is_due or replace:
        function.require_ready()
        return True
    is_same = was.origin == function.origin or was.version in (function.version, UNRECORDED)
    if is_same and _labels(was) == _labels(function):  # or else only its name is the same
        db.mark_installed(stamps.doubt_of(name), "seen")
        changes.settle(db)
    raise ToolkitError(fault)


def unseal(db: Database, system: Costly, pairs: Sequence[Row]) -> None:
    """Restore the verdicts that were sealed when these pairs' sentences were removed.

    A function could not be tested on those until now.
    """
    if found := sealed.opened(db, system.author, pairs):
        with db.transaction():
            verdicts.store(db, system.author, found)
            sealed.drop(db, system.author, found)
        if isinstance(system, Function) and (fault := _drift(db, system, found)):
            db.mark_installed(stamps.doubt_of(system.name), "seen")
            changes.settle(db)
            raise ToolkitError(fault)


def may_reuse(db: Database, function: Function) -> bool:
    """Whether the verdicts under a function's name are its own, as far as is known unasked."""
    old = registry.kept(db).get(function.name)
    if not old or old.kind != FUNCTION or _edit(db, cast(Function, old.system), function):
        return False
    return function.keep_answers or not db.installed(stamps.doubt_of(function.name))


def _edit(db: Database, was: Function, function: Function) -> str | None:
    """The refusal, if the source or the labels are others."""
    name, stored = was.name, counted(verdicts.count(db, was.author), "stored verdict")
    if _labels(was) != _labels(function):
        return f"{name!r} gave its {stored} with other --labels. Give those, or {_OTHERWISE}"
    if was.version in (function.version, UNRECORDED) or function.accept_edit == function.version:
        return None
    fault = (
        f"The source of {name!r} has changed since it gave its {stored}"
        if was.origin == function.origin
        else f"{name!r} has {stored} of the function {was.origin}, whose source is another"
    )
    return (
        f"{fault}.\nIf that changes no verdict, give --accept-edit {function.version} once.\n"
        f"Otherwise {_OTHERWISE}"
    )


def _drift(db: Database, function: Function, among: Sequence[Row] = ()) -> str | None:
    """The refusal, if it no longer gives the stored verdicts."""
    name = function.name
    if function.keep_answers:
        return None
    if function.callee is None:
        if db.installed(stamps.doubt_of(name)):
            return (
                f"{name!r} has changed since it gave its stored verdicts. Name the function "
                f"itself, as in {function.origin}, or give --keep-answers to keep its runs."
            )
        log.info("The verdicts of %s are not checked, since only its run is named.", name)
        return None
    found = recheck(db, function, among)
    asked = counted(len(found.verdicts), "stored verdict")
    if found.differences:
        return (
            f"{name!r} has changed: it no longer gives {len(found.differences)} of {asked} that "
            f"were checked. For one, {found.differences[0]}.\n"
            f"If it samples, give --keep-answers.\nOtherwise {_OTHERWISE}"
        )
    if found.verdicts:
        log.info("Checked %s of %s by asking again.", asked, name)
    if found.filled:  # most likely a passing fault, and no reason to pay for the others again
        log.warning("%s now decides pairs that it had no verdict on, so they are due again.", name)
        with db.transaction():
            db.execute(_FORGET_ABSTENTIONS, function.author)
            _outdate(db, name)
    return None


def keep(db: Database, definition: Definition, *, anew: bool = False) -> None:
    """Store a system that has passed `check`. Its runs follow it."""
    name, old = definition.name, registry.kept(db).get(definition.name)
    if old and not anew and _stored_form(old) == _stored_form(definition):
        return
    row = (definition.kind, json.dumps(definition.settings, sort_keys=True), name)
    with db.transaction():
        stays = old and old.kind == definition.kind == FUNCTION
        if old and (anew or not (stays or _identity(old) == _identity(definition))):
            _outdate(db, name)
            _set_aside(db, name)
        if anew:
            db.mark_installed(_replacing(name), _identity(definition))
        db.execute("delete from _store.systems where name = ?", name)
        db.execute(
            "insert into _store.systems (kind, settings, name, model) values (?, ?, ?, ?)",
            *(*row, definition.model_text),
        )
        db.execute(_FOLLOW, *row, VERIFICATION)


def finish(db: Database, name: str) -> None:
    """Note that a system has all the verdicts that were asked for."""
    if db.installed(_replacing(name)):
        db.mark_installed(_replacing(name), None)


def forget(db: Database, name: str) -> None:
    """Delete a kept system, with its verdicts."""
    db.execute("delete from _store.systems where name = ?", name)
    verdicts.forget(db, author_of(name))
    _outdate(db, name)
    finish(db, name)
    db.mark_installed(stamps.doubt_of(name), None)
    if earlier := [each for each in registry.kept(db) if each.rpartition("@")[0] == name]:
        log.warning("Earlier verdicts of %s stay, as the system %s.", name, ", ".join(earlier))


def _set_aside(db: Database, name: str) -> None:
    """Hand a function's verdicts to a system of their own, so that none is lost or mixed."""
    if not (stored := verdicts.count(db, author_of(name))):
        return
    taken = {*registry.kept(db), *registry.imported(db)}
    aside = next(each for n in count(1) if (each := f"{name}@{n}") not in taken)
    db.execute(
        "insert into _store.systems by name "
        "select * replace (? as name) from _store.systems where name = ?",
        *(aside, name),
    )
    authors = author_of(aside), author_of(name)
    for table in verdicts.TABLES:
        db.execute(f"update _store.{table} set author = ? where author = ?", *authors)
    db.mark_installed(stamps.doubt_of(name), None)
    log.warning(
        "Set aside %s of %s as the system %s. `toolkit score %s --dataset NAME` shows them again.",
        *(counted(stored, "stored verdict"), name, aside, shlex.quote(aside)),
    )


def _outdate(db: Database, name: str) -> None:
    """Outdate a system's runs, and drop what else was made from its verdicts."""
    runs = catalog.runs(db)
    resting = [each.name for each in registry.kept(db).values() if each.over == name]
    resting += [run.system for run in runs if run.settings.get("over") == name]
    for run in runs:
        if name in (run.system, *run.judges):
            catalog.outdate(db, run.id)
    for system in {name, *resting}:
        catalog.forget_what_ifs(db, system, catalog.datasets(db))


def _labels(function: Function) -> list[str]:
    return list(function.labels or ())


def _stored_form(definition: Definition) -> str:
    return fingerprints.of_values(definition.kind, definition.settings, definition.model_text)


def _identity(definition: Definition) -> str:
    # A function is the same wherever its file lies.
    settings = {name: value for name, value in definition.settings.items() if name != "origin"}
    return fingerprints.of_values(definition.kind, settings)


def _replacing(name: str) -> str:
    return f"replacing {name}"
