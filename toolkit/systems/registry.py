"""Systems by name: the built-in ones, and those that a user has kept in a database."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, cast

from toolkit.db.gateway import Database
from toolkit.errors import UsageError, unknown
from toolkit.systems.constant import Constant
from toolkit.systems.containment import Containment
from toolkit.systems.protocol import System

BUILT_IN: dict[str, System] = {
    "dep": Containment(),
    "dep-partial": Containment(partial_credit=0.66),
    "always-true": Constant(is_entailed=True),
    "always-false": Constant(is_entailed=False),
}


@dataclass(frozen=True)
class Definition:
    """A name for a built-in system, its `kind`, with some settings changed."""

    name: str
    kind: str
    settings: Mapping[str, Any] = field(default_factory=dict)

    @property
    def system(self) -> System:
        """The scorer that it stands for."""
        return cast(System, replace(cast(Any, BUILT_IN[self.kind]), **self.settings))

    def changed(self, name: str | None, settings: Mapping[str, Any]) -> "Definition":
        """A variant, with settings that a user gave."""
        options = self.system.options
        if foreign := sorted(settings.keys() - set(options)):
            remedy = f"It takes: {', '.join(options)}." if options else "It takes none."
            raise UsageError(f"The system {self.name!r} has no setting {foreign[0]!r}. {remedy}")
        variant = Definition(name or self.name, self.kind, {**self.settings, **settings})
        variant.system.describe()  # building the scorer checks the values
        return variant


def definitions(db: Database | None) -> dict[str, Definition]:
    """Every system that can be scored with, by name."""
    kept = db.execute("select name, kind, settings from _store.systems") if db else []
    return {
        **{name: Definition(name, name) for name in BUILT_IN},
        **{name: Definition(name, kind, json.loads(settings)) for name, kind, settings in kept},
    }


def find(db: Database | None, name: str) -> Definition:
    """The system with this name."""
    known = definitions(db)
    if name not in known:
        raise unknown("system", name, known)
    return known[name]


def check_new_name(name: str) -> None:
    """Refuse a name that a user's system cannot have."""
    if name in BUILT_IN or not name.strip():
        raise UsageError(f"{name!r} is built in or blank. Give --as another name.")


def keep(db: Database, definition: Definition) -> None:
    """Store a user's system. Its runs follow it, and will be scored again if it changed."""
    row = (definition.kind, json.dumps(definition.settings, sort_keys=True), definition.name)
    with db.transaction():
        db.execute("delete from _store.systems where name = ?", definition.name)
        db.execute("insert into _store.systems (kind, settings, name) values (?, ?, ?)", *row)
        db.execute("update _store.runs set kind = ?, settings = ? where system = ?", *row)
