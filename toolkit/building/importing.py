"""`import-run`: stores another system's predictions as a run, which is then precious."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import permutations

import pyarrow as pa

from toolkit import fingerprints
from toolkit.building import matching, stamps
from toolkit.building.row_keys import Pair
from toolkit.db import catalog
from toolkit.db.catalog import Dataset, Run
from toolkit.db.gateway import Database
from toolkit.db.traits import Traits
from toolkit.errors import ToolkitError, UsageError
from toolkit.readers.labels import LABELS
from toolkit.readers.predictions import Prediction, Submission, decisions
from toolkit.readers.predictions.agreement import agree
from toolkit.systems import registry
from toolkit.systems.definitions import BUILT_IN
from toolkit.systems.thresholds import check_threshold

log = logging.getLogger(__name__)

_Outcomes = Counter[tuple[str | None, str]]  # pairs by predicted and gold label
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
    given: Submission,
    dataset: Dataset,
    name: str,
    *,
    partial: bool,
    overwrite: bool,
    threshold: float | None = None,
) -> None:
    """Match predictions to a dataset's pairs, and store them. A `threshold` decides them anew."""
    if threshold is not None:
        given = _at_threshold(given, threshold)
    if not name.strip() or name in BUILT_IN or name in registry.kept(db):
        raise UsageError(
            f"{name!r} is blank, or a system that the toolkit scores. Give --as another name."
        )
    matched = matching.matched(db, given, dataset, partial)
    outcomes = Counter((each.label, pair.gold) for pair, each in matched if pair.gold)
    if given.if_all_right and outcomes and _accuracy(outcomes, {}) == 1:
        raise ToolkitError(given.if_all_right)
    contents = _fingerprints(matched, has_ids=given.clues.id is not None)
    old = next((r for r in catalog.runs(db) if (r.system, r.dataset) == (name, dataset.name)), None)
    if old and old.settings.get("content") not in contents and not overwrite:
        raise ToolkitError(
            f"{dataset.name} already has another run named {name!r}. "
            "Give --replace, or another name."
        )
    rows = pa.Table.from_pylist([_stored(*each) for each in sorted(matched, key=lambda m: m[0])])
    has_reasons = any(each.rationale for each in given.predictions)
    traits = replace(_TRAITS, note="This run was imported.") if has_reasons else _TRAITS
    traits = replace(traits, thresholds={} if threshold is None else {"": threshold})
    with db.transaction():
        run_id = old.id if old else db.next_id("runs", "run_id")
        catalog.delete_rows(db, "run_id", run_id)
        db.append("predictions", rows, run_id=run_id, basis="import")
        signature = stamps.signature(dataset, system=f"imported({contents[-1]})")
        settings = {"content": contents[-1]}
        run = Run(run_id, name, dataset.name, "imported", settings, signature, traits)
        catalog.record(db, run, dataset)
    if answered := Counter({key: count for key, count in outcomes.items() if key[0]}):
        _warn_of_copied_gold(answered)
        _warn_of_swapped_labels(answered, given.order)


def _at_threshold(given: Submission, threshold: float) -> Submission:
    check_threshold(threshold)
    answered = [each for each in given.predictions if each.label]
    if not all(each.confidence is not None and 0 <= (each.score or 0) <= 1 for each in answered):
        raise ToolkitError(
            f"{given.title} has no probability of entailment for some pairs. Leave out --threshold."
        )
    return replace(given, predictions=decisions.at_threshold(given.predictions, threshold))


def _fingerprints(matched: Sequence[tuple[Pair, Prediction]], has_ids: bool) -> list[str]:
    """That of the decisions, then that of their reasons too, if they have any.

    Databases hold these, so their form must stay. A run may gain reasons without --replace.
    """
    keys = [pair.key for pair, _ in matched]
    goes_by_position = not has_ids and keys == list(range(min(keys), max(keys) + 1))
    stated = [
        (
            None if goes_by_position else pair.id,
            *(each.label, each.score, each.confidence),
            each.probabilities if len(each.probabilities) > 1 else {},  # or it is the score
        )
        for pair, each in matched
    ]
    reasons = [each.rationale for _, each in matched]
    whole = [fingerprints.of_values(stated, reasons)] if any(reasons) else []
    return [fingerprints.of_values(stated), *whole]


def _stored(pair: Pair, prediction: Prediction) -> dict[str, object]:
    return {
        "pair_key": pair.key,
        "label": prediction.label,
        "score": prediction.score,
        "confidence": prediction.confidence,
        **{f"p_{label}": prediction.probabilities.get(label) for label in LABELS[:3]},
        "rationale": prediction.rationale,
    }


def _warn_of_copied_gold(outcomes: _Outcomes) -> None:
    if outcomes.total() >= _TOO_MANY_TO_GET_RIGHT and _accuracy(outcomes, {}) == 1:
        log.warning(
            "Warning: every prediction is right. If the gold column was read, "
            "name the predictions' with --label-column, and give --replace."
        )


def _warn_of_swapped_labels(outcomes: _Outcomes, order: Sequence[str] | None) -> None:
    used = list(dict.fromkeys(order or (label for label, _ in outcomes if label)))
    if {"neutral", "contradiction"} <= set(used):  # then a stray not_entailment is no class
        used = [label for label in used if label != "not_entailment"]
    renamings = (dict(zip(used, meant, strict=True)) for meant in permutations(used))
    best = max(renamings, key=lambda renaming: _accuracy(outcomes, renaming))
    actual, possible = _accuracy(outcomes, {}), _accuracy(outcomes, best)
    # Chance alone lifts the best of a few orders by about the square root of 1 / n.
    if possible - actual <= max(0.1, 2.5 / outcomes.total() ** 0.5):
        return
    if order:
        advice = f"--labels {','.join(best.get(label, label) for label in order)}"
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
        if label and agree(renaming.get(label, label), gold)
    )
    return right / outcomes.total()
