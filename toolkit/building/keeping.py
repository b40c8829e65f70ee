"""Keeps a user's systems under their names, and refuses to lose or mix what is precious."""

import json
import logging
from typing import cast

from toolkit import fingerprints
from toolkit.building import answer_sets
from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError
from toolkit.readers.records import counted
from toolkit.systems import answers, registry
from toolkit.systems.definitions import BUILT_IN, FUNCTION, Definition
from toolkit.systems.function.system import author_of
from toolkit.systems.protocol import Costly

log = logging.getLogger(__name__)


def check(db: Database | None, definition: Definition, *, replace: bool) -> None:
    """Refuse a name that is built in, or under which something precious would be lost."""
    name = definition.name
    if name in BUILT_IN or not name.strip():
        raise UsageError(f"{name!r} is built in or blank. Give --as another name.")
    if name == "<lambda>":
        raise UsageError("A lambda has no name for its run. Give one with as_name.")
    if db and name in registry.imported(db):
        raise ToolkitError(f"An imported run is already named {name!r}. Give --as another name.")
    old = registry.kept(db).get(name)
    if db and old and not replace:
        _refuse_loss(db, old, definition)
    if not old or not _answers_alike(old, definition):
        require_callable(definition)


def require_callable(definition: Definition) -> None:
    """Refuse a function that cannot be asked, before anything is stored or dropped for its sake."""
    if definition.kind == FUNCTION:
        cast(Costly, definition.system).require_ready()


def _refuse_loss(db: Database, old: Definition, definition: Definition) -> None:
    name = definition.name
    if old.model_text not in (None, definition.model_text):
        raise ToolkitError(
            f"A trained system is already named {name!r}. Give --as another name, or --replace."
        )
    if (count := answers.count(db, author_of(name))) and not _answers_alike(old, definition):
        source, stored = old.settings["source"], counted(count, "stored answer")
        fault = (
            f"The function {name!r} has changed since it gave its {stored}"
            if source == definition.settings.get("source")
            else f"{name!r} has {stored} of the function {source}, and this system differs"
        )
        raise ToolkitError(
            f"{fault}. Give --replace to drop them and ask again, "
            "or keep both by scoring under another name with --as."
        )


def keep(db: Database, definition: Definition, *, ask_again: bool = False) -> None:
    """Store a system that has passed `check`. Its runs follow it.

    A function's answers are dropped if it changed, or else to `ask_again`. That happens once until
    `finish` is called, so that an interrupted command can be repeated as it was.
    """
    name, old = definition.name, registry.kept(db).get(definition.name)
    if old and not ask_again and _stored_form(old) == _stored_form(definition):
        return
    row = (definition.kind, json.dumps(definition.settings, sort_keys=True), name)
    with db.transaction():
        is_resumed = db.installed(_replacing(name)) == _identity(definition)
        if old and (not _answers_alike(old, definition) or (ask_again and not is_resumed)):
            if count := answers.count(db, author_of(name)):
                log.warning("Dropped %s of %s.", counted(count, "stored answer"), name)
            _forget_answers(db, name)
            for run in catalog.runs(db):
                if run.system == name:
                    catalog.outdate(db, run.id)
        if ask_again:
            db.mark_installed(_replacing(name), _identity(definition))
        db.execute("delete from _store.systems where name = ?", name)
        db.execute(
            "insert into _store.systems (kind, settings, name, model) values (?, ?, ?, ?)",
            *(*row, definition.model_text),
        )
        db.execute("update _store.runs set kind = ?, settings = ? where system = ?", *row)


def finish(db: Database, name: str) -> None:
    """Note that a system has all the answers that were asked for."""
    if db.installed(_replacing(name)):
        db.mark_installed(_replacing(name), None)


def forget(db: Database, name: str) -> None:
    """Delete a kept system, with its answers."""
    db.execute("delete from _store.systems where name = ?", name)
    _forget_answers(db, name)
    finish(db, name)


def _forget_answers(db: Database, name: str) -> None:
    answers.forget(db, author_of(name))
    resting = [each.name for each in registry.kept(db).values() if each.over == name]
    resting += [run.system for run in catalog.runs(db) if run.settings.get("over") == name]
    for system in {name, *resting}:
        catalog.forget_what_ifs(db, system, catalog.datasets(db))
    for system, base, dataset in answer_sets.verified(db):
        if name in (system, base):
            answer_sets.forget_results(db, system, dataset)


def _stored_form(definition: Definition) -> str:
    return fingerprints.of_values(definition.kind, definition.settings, definition.model_text)


def _answers_alike(old: Definition, new: Definition) -> bool:
    return _identity(old) == _identity(new)


def _identity(definition: Definition) -> str:
    # A function is the same wherever its file lies.
    settings = {name: value for name, value in definition.settings.items() if name != "source"}
    return fingerprints.of_values(definition.kind, settings)


def _replacing(name: str) -> str:
    return f"replacing {name}"
