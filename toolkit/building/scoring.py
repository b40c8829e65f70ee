"""`score`: systems, or variants of them, on stored datasets."""

from collections.abc import Mapping, Sequence
from typing import Any

from toolkit.analysis.metrics import evaluate
from toolkit.building import additions, upkeep
from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError
from toolkit.result import Result
from toolkit.systems import registry, runs


def score(
    db: Database,
    systems: Sequence[str],
    datasets: Sequence[str],
    as_name: str | None,
    settings: Mapping[str, Any],
) -> Result:
    """Score, and return the metrics of those runs."""
    if not systems:
        raise UsageError("No system is named. Name one, such as dep.")
    if as_name is not None:
        if len(systems) > 1:
            raise UsageError("--as names one system, and there are several. Score them one by one.")
        registry.check_new_name(db, as_name, overwrite=as_name == systems[0])
    added, settings = additions.split(settings)
    definitions = [registry.find(db, name).changed(as_name, settings) for name in systems]
    targets = catalog.datasets(db, datasets)
    if not targets:
        raise ToolkitError("The database has no dataset. Add one with `toolkit build-db`.")
    languages = [each.language for each in targets]
    runs.require_applies(definitions, languages)
    with db.transaction():
        added.store(db, languages)
        for definition in definitions:
            if definition.name not in registry.BUILT_IN and (as_name or settings):
                registry.keep(db, definition)
        runs.clear_stale(db)
    runs.prepare(db)
    runs.score(db, definitions, targets)
    upkeep.finish(db)
    return evaluate(db, runs.scored(definitions, targets), [each.name for each in targets])
