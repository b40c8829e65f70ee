"""`import-run`: stores another system's predictions as a run, which is then precious."""

import json
import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple
from itertools import permutations

import pyarrow as pa

from toolkit import fingerprints
from toolkit.db import catalog
from toolkit.db.catalog import IMPORTED, Dataset
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError
from toolkit.readers.labels import LABELS
from toolkit.readers.predictions import Prediction
from toolkit.systems import registry, runs
from toolkit.systems.training import is_correct

log = logging.getLogger(__name__)


def import_run(
    db: Database,
    predictions: Sequence[Prediction],
    dataset: Dataset,
    name: str,
    *,
    label_order: Sequence[str] | None,
    partial: bool,
    overwrite: bool,
) -> None:
    """Match predictions to a dataset's pairs, and store them."""
    if not name.strip() or name in registry.definitions(db):
        raise UsageError(
            f"{name!r} is blank, or a system that the toolkit scores. Give --as another name."
        )
    pairs = db.execute(
        "select pair_id, pair_key, gold from _store.pairs where dataset_id = ? order by position",
        dataset.id,
    )
    ids = _ids(predictions, [pair_id for pair_id, _, _ in pairs], dataset.name, partial)
    keys = {pair_id: key for pair_id, key, _ in pairs}
    golds = {pair_id: gold for pair_id, _, gold in pairs}
    settings = {"content": fingerprints.of_values([astuple(each) for each in predictions])}
    old = next((r for r in catalog.runs(db) if (r.system, r.dataset) == (name, dataset.name)), None)
    if old and old.settings != settings and not overwrite:
        raise ToolkitError(
            f"{dataset.name} already has another run named {name!r}. Give --replace, or another name."
        )
    rows = [
        {
            "pair_key": keys[pair_id],
            "label": each.label,
            "score": each.score,
            "confidence": each.confidence,
            **{f"p_{label}": each.probabilities.get(label) for label in LABELS[:3]},
        }
        for pair_id, each in zip(ids, predictions, strict=True)
    ]
    with db.transaction():
        run_id = old.id if old else db.next_id("runs", "run_id")
        catalog.delete_rows(db, "run_id", run_id)
        db.append(
            "predictions",
            pa.Table.from_pylist(rows).sort_by("pair_key"),
            run_id=run_id,
            basis="import",
        )
        row = (run_id, name, dataset.id, IMPORTED, json.dumps(settings))
        signature = runs.imported_signature(settings, dataset)
        db.execute("insert into _store.runs values (?, ?, ?, ?, ?, ?)", *row, signature)
    outcomes = Counter(
        (each.label, golds[i]) for i, each in zip(ids, predictions, strict=True) if golds[i]
    )
    _warn_of_swapped_labels(outcomes, label_order)


def _ids(
    predictions: Sequence[Prediction], known: list[str], dataset: str, partial: bool
) -> list[str]:
    if predictions[0].pair_id is None:
        if len(predictions) != len(known):
            raise ToolkitError(
                f"There are {len(predictions):,} predictions without ids for the {len(known):,} pairs "
                f"of {dataset}. By position, each pair needs one; for a subset, add an id column."
            )
        return known
    given = Counter(str(each.pair_id) for each in predictions)
    faults = {
        "repeated": [pair_id for pair_id, count in given.items() if count > 1],
        f"extra, not in {dataset}": sorted(given.keys() - set(known)),
        "missing": [] if partial else [pair_id for pair_id in known if pair_id not in given],
    }
    found = [f"{len(ids):,} {fault} ({', '.join(ids[:3])})" for fault, ids in faults.items() if ids]
    if found:
        remedy = "Check --dataset and the ids; --id-column none matches by position"
        raise ToolkitError(
            f"The ids do not match those of {dataset}: {'; '.join(found)}. "
            f"{remedy}{', and --partial accepts a subset' * bool(faults['missing'])}."
        )
    return list(given)


def _warn_of_swapped_labels(
    outcomes: Counter[tuple[str, str]], order: Sequence[str] | None
) -> None:
    total = outcomes.total()
    used = list(dict.fromkeys(order or (label for label, _ in outcomes)))
    if not total:
        return

    def accuracy(meant: Sequence[str]) -> float:
        renamed = dict(zip(used, meant, strict=True))
        return (
            sum(
                count * is_correct({"label": renamed.get(label, label), "gold": gold})
                for (label, gold), count in outcomes.items()
            )
            / total
        )

    best = max(permutations(used), key=accuracy)
    # Chance alone lifts the best of a few orders by about the square root of 1 / n.
    if accuracy(best) - accuracy(used) > max(0.1, 2.5 / total**0.5):
        renamed = dict(zip(used, best, strict=True))
        advice = (
            f"--labels {','.join(renamed[label] for label in order)}"
            if order
            else ", ".join(f"{a} read as {b}" for a, b in renamed.items() if a != b)
        )
        log.warning(
            "Warning: the labels may be swapped. Accuracy is %.3f, and would be %.3f with %s. "
            "If that is right, import the run again with --replace.",
            *(accuracy(used), accuracy(best), advice),
        )
