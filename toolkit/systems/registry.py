"""Systems by name: the built-in ones, and those that a user has kept in a database."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, cast

from toolkit.db.catalog import IMPORTED
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError, unknown
from toolkit.systems import models
from toolkit.systems.constant import Constant
from toolkit.systems.containment import Containment
from toolkit.systems.evidence.system import Evidence
from toolkit.systems.graph.system import GraphMatching
from toolkit.systems.models import Model
from toolkit.systems.neural.system import Neural
from toolkit.systems.overlap import Overlap
from toolkit.systems.protocol import System
from toolkit.systems.settings import stored_form

BUILT_IN: dict[str, System] = {
    "dep": Containment(),
    "dep-partial": Containment(partial_credit=0.66),
    "always-true": Constant(is_entailed=True),
    "always-false": Constant(is_entailed=False),
    "bow": Overlap(weighted=False),
    "tfidf": Overlap(weighted=True),
    "graph": GraphMatching(),
    "graph-by-task": GraphMatching(by_task=True),
    "evidence": Evidence(),
    "neural": Neural(),
}
DEFAULTS = [name for name in BUILT_IN if name != "neural"]


@dataclass(frozen=True)
class Definition:
    """A name for a built-in system, its `kind`, with other settings or a model of its own."""

    name: str
    kind: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    model: Model | None = None

    @property
    def system(self) -> System:
        """The scorer that it stands for."""
        fields = {**self.settings, **({"model": self.model} if self.model else {})}
        return cast(System, replace(cast(Any, BUILT_IN[self.kind]), **fields))

    def changed(self, name: str | None, given: Mapping[str, Any]) -> "Definition":
        """A variant, with settings as a user gave them."""
        return replace(self.with_stored(stored_form(given)), name=name or self.name)

    def with_stored(self, settings: Mapping[str, Any]) -> "Definition":
        """A variant, with settings in their stored form."""
        options = self.system.options
        if foreign := sorted(settings.keys() - set(options)):
            remedy = f"It takes: {', '.join(options)}." if options else "It takes none."
            if others := [name for name, each in BUILT_IN.items() if foreign[0] in each.options]:
                remedy += f" These systems take {foreign[0]}: {', '.join(others)}."
            raise UsageError(f"The system {self.name!r} has no setting {foreign[0]!r}. {remedy}")
        variant = replace(self, settings={**self.settings, **settings})
        variant.system.describe()
        return variant


def definitions(db: Database | None) -> dict[str, Definition]:
    """Every system that can be scored with, by name."""
    kept = db.execute("select name, kind, settings, model from _store.systems") if db else []
    return {
        **{name: Definition(name, name) for name in BUILT_IN},
        **{
            name: Definition(name, kind, json.loads(settings), model and models.from_json(model))
            for name, kind, settings, model in kept
        },
    }


def find(db: Database | None, name: str) -> Definition:
    """The system with this name."""
    known = definitions(db)
    if db and name not in known and _is_imported(db, name):
        raise ToolkitError(
            f"{name!r} is an imported run, which the toolkit cannot compute. Use it with `eval`, "
            "`explain` or `compare`; `import-run` adds its predictions on another dataset."
        )
    if name not in known:
        raise unknown("system", name, known)
    return known[name]


def check_new_name(db: Database, name: str, *, overwrite: bool = False) -> None:
    """Refuse a name that is built in, or under which something precious would be lost."""
    if name in BUILT_IN or not name.strip():
        raise UsageError(f"{name!r} is built in or blank. Give --as another name.")
    if _is_imported(db, name):
        raise ToolkitError(f"An imported run is already named {name!r}. Give --as another name.")
    if not overwrite and db.value(
        "select model is not null from _store.systems where name = ?", name
    ):
        raise ToolkitError(
            f"A trained system is already named {name!r}. Give --as another name, or remove it "
            "first; `train` and `import-model` also take --replace."
        )


def keep(db: Database, definition: Definition) -> None:
    """Store a user's system. Its runs follow it, and will be scored again if it changed."""
    row = (definition.kind, json.dumps(definition.settings, sort_keys=True), definition.name)
    model = definition.model.to_json() if definition.model else None
    with db.transaction():
        db.execute("delete from _store.systems where name = ?", definition.name)
        db.execute(
            "insert into _store.systems (kind, settings, name, model) values (?, ?, ?, ?)",
            *row,
            model,
        )
        db.execute("update _store.runs set kind = ?, settings = ? where system = ?", *row)


def evidence_of(kind: str) -> tuple[str, ...]:
    """The steps in `sql/explain/` that show why a run of this kind decided."""
    return ("probabilities",) if kind == IMPORTED else BUILT_IN[kind].evidence


def _is_imported(db: Database, name: str) -> bool:
    return bool(
        db.value("select count(*) from _store.runs where system = ? and kind = ?", name, IMPORTED)
    )
