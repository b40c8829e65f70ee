"""`train`, `export-model` and `import-model`: systems whose fitted part a user keeps."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from toolkit import outputs
from toolkit.building import changes, keeping, runs, scoring, stamps
from toolkit.building.refresh import STANDING, refresh
from toolkit.db import catalog
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError
from toolkit.result import Row
from toolkit.systems import models, registry, training
from toolkit.systems.definitions import (
    BUILT_IN,
    VERIFICATION,
    Definition,
    Outdated,
    require_applies,
    untaken,
)
from toolkit.systems.function.loading import Given
from toolkit.systems.models import Model, Training
from toolkit.systems.settings import Settings
from toolkit.systems.training import Fitter, Trainable

log = logging.getLogger(__name__)


def train(
    db: Database,
    system: Given,
    datasets: Sequence[str],
    name: str,
    settings: Settings,
    overwrite: bool,
) -> Row:
    """Fit a system, keep it as `name`, and return its cross-validated accuracy."""
    if not datasets:
        raise UsageError("Training needs data. Name it with --dataset.")
    choice = scoring.choose(db, [system], settings, name)
    definition = replace(choice.systems[0], model_text=None)
    keeping.check(db, definition, replace=overwrite)
    scorer, targets = _trainable(definition, str(system)), catalog.parsed_datasets(db, datasets)
    for target in targets:
        require_applies([definition], [target.language])
    pairs = training.labelled_pairs(db, targets)
    with db.transaction():
        choice.added.store(db, [each.language for each in targets])
        changes.settle(db)
    refresh(db, *STANDING, definition.system.recipe)
    return fit(db, definition, scorer.fitter(db, targets), pairs, targets)


def fit(
    db: Database,
    definition: Definition,
    fitter: Fitter,
    pairs: Sequence[Row],
    targets: Sequence[Dataset],
) -> Row:
    """Cross-validate, fit on all the pairs, and keep the system."""
    from scipy.stats import binomtest

    name, datasets = definition.name, [each.name for each in targets]
    right = sum(map(training.is_correct, training.cross_validate(fitter, pairs)))
    fitted = fitter({pair["pair_key"]: pair["gold"] for pair in pairs})
    digests = sorted({pair["digest"] for pair in pairs})
    record = Training(list(datasets), round(right / len(pairs), 4), digests)
    kind = definition.kind
    model = Model(kind, definition.settings, fitted.parameters, record, stamps.features(kind))
    _keep(db, replace(definition, model_text=model.to_json()))
    interval = binomtest(right, len(pairs)).proportion_ci(method="wilson")
    return {
        "system": name,
        "trained_on": " + ".join(datasets),
        "n": len(pairs),
        "folds": training.FOLDS,
        "cv_accuracy": right / len(pairs),
        "accuracy_low": float(interval.low),
        "accuracy_high": float(interval.high),
    }


def export_model(db: Database | None, name: str, out: Path) -> None:
    """Write a system's model as JSON."""
    definition = registry.find(db, name)
    kind, fitted = definition.kind, definition.model or _trainable(definition, name).fitted
    features = fitted.features if definition.model else stamps.features(kind)
    model = replace(fitted, kind=kind, settings=definition.settings, features=features)
    outputs.write(outputs.MODEL, out.parent, {out.name: model.to_json()})


def import_model(db: Database, file: Path, name: str, overwrite: bool) -> None:
    """Keep the system in a model file as `name`."""
    keeping.check(db, Definition(name, ""), replace=overwrite)
    try:
        model = models.from_json(file.read_text(encoding="utf-8-sig"))
        is_scale = model.kind == VERIFICATION
        if not (is_scale or isinstance(BUILT_IN.get(model.kind), Trainable)):
            raise ValueError(f"no trainable system is called {model.kind!r}")
        definition = Definition(name, model.kind, model_text=model.to_json())
        if is_scale:
            definition = replace(
                definition, settings={"judges": registry.checked_judges(model.settings)}
            )
        elif fault := untaken([definition], model.settings):
            raise fault
        else:
            definition = definition.changed(model.settings)
        try:
            stamps.require_as_trained(definition)
        except Outdated as outdated:
            log.warning("Warning: %s", outdated)
        else:
            definition.system.describe()
    except OSError as error:
        raise ToolkitError(f"Cannot read {file}: {error.strerror}. Check the path.") from error
    except (ValueError, TypeError, RecursionError, UsageError) as error:
        raise ToolkitError(
            f"{file} is damaged, or no model file: {error}. Export it again."
        ) from error
    _keep(db, definition)


def _keep(db: Database, definition: Definition) -> None:
    with db.transaction():
        keeping.keep(db, definition)
        changes.settle(db)
    if earlier := [run for run in catalog.runs(db) if run.system == definition.name]:
        refresh(db, *STANDING)
        runs.renew(db, earlier)


def _trainable(definition: Definition, name: str) -> Trainable:
    system = definition.system
    if not isinstance(system, Trainable):
        able = [each for each, other in BUILT_IN.items() if isinstance(other, Trainable)]
        raise ToolkitError(f"{name!r} has no fitted part. These have: {', '.join(able)}.")
    return system
