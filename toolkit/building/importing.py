"""`import-run`: stores another system's predictions as a run, which is then precious."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from itertools import permutations

import pyarrow as pa

from toolkit import fingerprints
from toolkit.building import stamps
from toolkit.db import catalog
from toolkit.db.catalog import Dataset, Run
from toolkit.db.gateway import Database
from toolkit.db.traits import Traits
from toolkit.errors import ToolkitError, UsageError
from toolkit.readers.labels import LABELS
from toolkit.readers.predictions import Prediction
from toolkit.systems import registry
from toolkit.systems.definitions import BUILT_IN
from toolkit.systems.training import is_correct

log = logging.getLogger(__name__)

_Outcomes = Counter[tuple[str, str]]  # pairs by predicted and gold label
_TOO_MANY_TO_GET_RIGHT = 100
_TRAITS = Traits(
    classes=None,
    has_scores=None,
    evidence=("probabilities",),
    note="This run was imported, without its reasons.",
    is_imported=True,
)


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
    if not name.strip() or name in BUILT_IN or name in registry.kept(db):
        raise UsageError(
            f"{name!r} is blank, or a system that the toolkit scores. Give --as another name."
        )
    pairs = db.execute(
        "select pair_id, pair_key, gold from _store.pairs where dataset_id = ? order by position",
        dataset.id,
    )
    ids = _ids(predictions, [pair_id for pair_id, _, _ in pairs], dataset.name, partial)
    by_id = dict(zip(ids, predictions, strict=True))
    matched = [(key, gold, by_id[pair_id]) for pair_id, key, gold in pairs if pair_id in by_id]
    settings = {"content": fingerprints.of_values([astuple(each) for each in predictions])}
    old = next((r for r in catalog.runs(db) if (r.system, r.dataset) == (name, dataset.name)), None)
    if old and old.settings != settings and not overwrite:
        raise ToolkitError(
            f"{dataset.name} already has another run named {name!r}. "
            "Give --replace, or another name."
        )
    rows = pa.Table.from_pylist([_stored(key, each) for key, _, each in matched])
    with db.transaction():
        run_id = old.id if old else db.next_id("runs", "run_id")
        catalog.delete_rows(db, "run_id", run_id)
        db.append("predictions", rows, run_id=run_id, basis="import")
        signature = stamps.signature(dataset, system=f"imported({settings['content']})")
        run = Run(run_id, name, dataset.name, "imported", settings, signature, _TRAITS)
        catalog.record(db, run, dataset)
    if outcomes := Counter((each.label, gold) for _, gold, each in matched if gold):
        _warn_of_copied_gold(outcomes)
        _warn_of_swapped_labels(outcomes, label_order)


def _stored(pair_key: int, prediction: Prediction) -> dict[str, object]:
    return {
        "pair_key": pair_key,
        "label": prediction.label,
        "score": prediction.score,
        "confidence": prediction.confidence,
        **{f"p_{label}": prediction.probabilities.get(label) for label in LABELS[:3]},
    }


def _ids(
    predictions: Sequence[Prediction], known: list[str], dataset: str, partial: bool
) -> list[str]:
    """The id of each prediction's pair."""
    if predictions[0].pair_id is None:
        if len(predictions) != len(known):
            raise ToolkitError(
                f"There are {len(predictions):,} predictions without ids for the {len(known):,} "
                f"pairs of {dataset}. By position, each pair needs one; "
                "for a subset, add an id column."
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
        if faults["missing"]:
            remedy += ", and --partial accepts a subset"
        raise ToolkitError(
            f"The ids do not match those of {dataset}: {'; '.join(found)}. {remedy}."
        )
    return list(given)


def _warn_of_copied_gold(outcomes: _Outcomes) -> None:
    if outcomes.total() >= _TOO_MANY_TO_GET_RIGHT and _accuracy(outcomes, {}) == 1:
        log.warning(
            "Warning: every prediction is right. If the gold column was read, "
            "name the predictions' with --label-column, and give --replace."
        )


def _warn_of_swapped_labels(outcomes: _Outcomes, order: Sequence[str] | None) -> None:
    used = list(dict.fromkeys(order or (label for label, _ in outcomes)))
    renamings = (dict(zip(used, meant, strict=True)) for meant in permutations(used))
    best = max(renamings, key=lambda renaming: _accuracy(outcomes, renaming))
    actual, possible = _accuracy(outcomes, {}), _accuracy(outcomes, best)
    # Chance alone lifts the best of a few orders by about the square root of 1 / n.
    if possible - actual <= max(0.1, 2.5 / outcomes.total() ** 0.5):
        return
    if order:
        advice = f"--labels {','.join(best[label] for label in order)}"
    else:
        advice = ", ".join(f"{old} read as {new}" for old, new in best.items() if old != new)
    log.warning(
        "Warning: the labels may be swapped. Accuracy is %.3f, and would be %.3f with %s. "
        "If that is right, import the run again with --replace.",
        actual,
        possible,
        advice,
    )


def _accuracy(outcomes: _Outcomes, renaming: Mapping[str, str]) -> float:
    right = sum(
        count
        for (label, gold), count in outcomes.items()
        if is_correct({"label": renaming.get(label, label), "gold": gold})
    )
    return right / outcomes.total()
