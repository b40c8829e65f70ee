"""`train`, `export-model` and `import-model`: systems whose fitted part a user keeps."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from toolkit import outputs
from toolkit.building import corpora
from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError
from toolkit.result import Row
from toolkit.systems import models, registry, runs, training
from toolkit.systems.models import Model, Training
from toolkit.systems.registry import Definition
from toolkit.systems.training import Trainable


def train(
    db: Database,
    system: str,
    datasets: Sequence[str],
    name: str,
    settings: Mapping[str, Any],
    overwrite: bool,
) -> Row:
    """Fit a system, keep it as `name`, and return its cross-validated accuracy."""
    from scipy.stats import binomtest

    if not datasets:
        raise UsageError("Training needs data. Name it with --dataset.")
    registry.check_new_name(db, name, overwrite=overwrite)
    definition = registry.find(db, system).changed(name, settings)
    scorer, targets = _trainable(definition, system), catalog.datasets(db, datasets)
    for target in targets:
        runs.require_applies([definition], [target.language])
    pairs = training.labelled_pairs(db, targets)
    runs.prepare(db, definition.system.layers)
    corpora.index(db)

    fitter = scorer.fitter(db, targets)
    right = sum(map(training.is_correct, training.cross_validate(fitter, pairs)))
    fit = fitter({pair["pair_key"]: pair["gold"] for pair in pairs})
    digests = sorted({pair["digest"] for pair in pairs})
    record = Training(list(datasets), round(right / len(pairs), 4), digests)
    _keep(
        db,
        replace(
            definition, model=Model(definition.kind, definition.settings, fit.parameters, record)
        ),
    )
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
    model = replace(
        _trainable(definition, name).fitted, kind=definition.kind, settings=definition.settings
    )
    outputs.write(outputs.MODEL, out.parent, {out.name: model.to_json()})


def import_model(db: Database, file: Path, name: str, overwrite: bool) -> None:
    """Keep the system in a model file as `name`."""
    registry.check_new_name(db, name, overwrite=overwrite)
    try:
        model = models.from_json(file.read_text(encoding="utf-8-sig"))
        if not isinstance(registry.BUILT_IN.get(model.kind), Trainable):
            raise ValueError(f"no trainable system is called {model.kind!r}")
        definition = Definition(name, model.kind, model=model).with_stored(model.settings)
    except OSError as error:
        raise ToolkitError(f"Cannot read {file}: {error.strerror}. Check the path.") from error
    except (ValueError, TypeError, RecursionError, UsageError) as error:
        raise ToolkitError(
            f"{file} is damaged, or no model file: {error}. Export it again."
        ) from error
    _keep(db, definition)


def _keep(db: Database, definition: Definition) -> None:
    with db.transaction():
        registry.keep(db, definition)
        runs.prepare(db)
        runs.score(db, [], [])  # the runs of an earlier system of this name
        corpora.index(db)


def _trainable(definition: Definition, name: str) -> Trainable:
    system = definition.system
    if not isinstance(system, Trainable):
        able = [each for each, other in registry.BUILT_IN.items() if isinstance(other, Trainable)]
        raise ToolkitError(f"{name!r} has no fitted part. These have: {', '.join(able)}.")
    return system
