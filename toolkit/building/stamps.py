"""What a run depends on: its signature, and the fingerprints by which it is known to be stale."""

from typing import NamedTuple

from toolkit import fingerprints
from toolkit.building import refresh
from toolkit.building.derived.lexicon import WORDNET
from toolkit.db import catalog
from toolkit.db.catalog import Dataset, Run
from toolkit.db.gateway import Database
from toolkit.lexicon import wordnet
from toolkit.systems import models, registry
from toolkit.systems.definitions import KINDS, Definition
from toolkit.version import __version__


class Stamp(NamedTuple):
    """A line that names all that decisions depend on, and a fingerprint of it but for the pairs."""

    signature: str
    fingerprint: str


def stamp(db: Database, definition: Definition, dataset: Dataset, **provenance: str) -> Stamp:
    """What scoring now would record. Raises `Outdated` for a model that cannot be used.

    The `provenance` of stored verdicts never changes, so the fingerprint does without it.
    """
    require_as_trained(definition)
    recipe = KINDS[definition.kind].recipe
    has_wordnet = dataset.language == "en" and WORDNET in refresh.behind(recipe)
    added = refresh.additions(db, recipe, dataset.language) or ""
    parts = {
        "parser": _parser(definition, dataset),
        "rules": refresh.rules(recipe)[:8],
        "lexicon": "+".join(filter(None, [wordnet.version() * has_wordnet, added[:6]])) or "none",
        "system": _described(definition),
        **_base(db, definition, dataset),
    }
    return Stamp(signature(dataset, **parts, **provenance), fingerprints.of_values(parts))


def inputs(db: Database, definition: Definition, dataset: Dataset) -> str:
    """A fingerprint of the user's part in a run: the parser, words, settings, model and base."""
    return fingerprints.of_values(
        _parser(definition, dataset),
        refresh.additions(db, KINDS[definition.kind].recipe, dataset.language),
        *(definition.kind, definition.settings, definition.model_text),
        *(_base(db, definition, dataset).values() if definition.over else ()),
        *((each.settings, each.model_text) for each in registry.judges_of(db, definition)),
    )


def signature(dataset: Dataset, **parts: str) -> str:
    """A run's signature."""
    every = {"data": dataset.data_hash, **parts, "toolkit": __version__}
    return "|".join(f"{name}:{value}" for name, value in every.items())


def features(kind: str) -> str:
    """A fingerprint of what a model of this kind is fitted on."""
    return refresh.rules(KINDS[kind].recipe)


def require_as_trained(definition: Definition) -> None:
    """Refuse a model whose weights would now be applied to other features."""
    model, kind = definition.model, definition.kind
    if model and not models.mean_the_same(kind, model.features, features(kind)):
        raise definition.outdated("was trained on features that have changed since")


def run_under(db: Database, definition: Definition, dataset: str) -> Run | None:
    """The run of a layered system's base on a dataset, finished or waiting."""
    found = catalog.among(catalog.runs(db), [definition.over], [dataset]) if definition.over else []
    return next(iter(found), None)


def doubt_of(name: str) -> str:
    """The part of a database's state that says that a function has been seen to change."""
    return f"changed {name}"


def doubt(db: Database, definition: Definition, dataset: Dataset) -> str | None:
    """What outdates even a run with the right fingerprint: a changed function, or its base."""
    if under := run_under(db, definition, dataset.name):
        return under.outdated_by
    names = [each.name for each in (definition, *registry.judges_of(db, definition))]
    return "inputs" if any(db.installed(doubt_of(name)) for name in names) else None


def _described(definition: Definition) -> str:
    settings = ",".join(f"{name}={_plain(value)}" for name, value in definition.describe().items())
    return f"{definition.kind}({settings})"


def _base(db: Database, definition: Definition, dataset: Dataset) -> dict[str, str]:
    if judges := registry.judges_of(db, definition):
        rules = fingerprints.of_values([features(each.kind) for each in judges])[:8]
        return {"judge": "+".join([*map(_described, judges), rules])}
    if definition.over is None:
        return {}
    run = run_under(db, definition, dataset.name)
    return {"base": fingerprints.of_values(run and (run.signature, run.traits.to_json()))[:8]}


def _parser(definition: Definition, dataset: Dataset) -> str:
    return dataset.parser if refresh.reads(KINDS[definition.kind].recipe, "tokens") else "none"


def _plain(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "+".join(value) if isinstance(value, list | tuple) else str(value)
