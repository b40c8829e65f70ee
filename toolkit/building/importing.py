"""`import-run`: stores another system's predictions as a run, which is then precious."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import pyarrow as pa

from toolkit import fingerprints
from toolkit.building import matching, plausibility, stamps
from toolkit.building.matching import Matched
from toolkit.building.row_keys import Pair
from toolkit.db import catalog, erasure
from toolkit.db.catalog import Dataset, Run
from toolkit.db.gateway import Database
from toolkit.db.traits import Traits
from toolkit.errors import ToolkitError, UsageError
from toolkit.readers.labels import LABELS
from toolkit.readers.predictions import Prediction, Submission, decisions
from toolkit.readers.records import counted
from toolkit.systems import registry
from toolkit.systems.definitions import BUILT_IN
from toolkit.systems.thresholds import check_threshold

log = logging.getLogger(__name__)

_TRAITS = Traits(
    classes=None,
    has_scores=None,
    evidence=("probabilities",),
    note="This run was imported, without its reasons.",
    is_imported=True,
)


def answers_in(db: Database, dataset: str) -> set[str]:
    """The texts by which a reader knows a set's answers in a file; none for a dataset of pairs."""
    catalog.datasets(db, [dataset])
    rows = db.execute("select answer from answers where dataset = ?", dataset)
    return {answer.strip() for (answer,) in rows}


def import_runs(
    db: Database, given: Mapping[str, Submission], dataset: Dataset, **options: Any
) -> None:
    """Store all of these runs under their names, or none. `options` are those of `import_run`."""
    with db.transaction():
        for name, each in given.items():
            import_run(db, each, dataset, name, **options)
    first: dict[str, str] = {}
    for run in catalog.among(catalog.runs(db), [*given], [dataset.name]):
        if (twin := first.setdefault(run.settings["content"], run.system)) != run.system:
            log.warning("Warning: %s is the same as %s. Check the files.", run.system, twin)


def import_run(
    db: Database,
    given: Submission,
    dataset: Dataset,
    name: str,
    *,
    partial: bool,
    count_missing: bool,
    insist: bool,
    overwrite: bool,
    threshold: float | None = None,
) -> None:
    """Match predictions to a dataset's pairs, and store them. A `threshold` decides them anew."""
    if name.endswith("/"):
        raise UsageError(
            f"{name!r} is a group, whose runs are named after files. Add a name to it."
        )
    if not name.strip() or name in BUILT_IN or name in registry.kept(db):
        raise UsageError(
            f"{name!r} is blank, or a system that the toolkit scores. Give --as another name."
        )
    if partial and count_missing:
        raise UsageError("--partial leaves out what --count-missing counts. Give one of them.")
    if threshold is not None:
        given = _at_threshold(given, threshold)
    pairs = matching.pairs_of(db, dataset, given)
    matched = matching.matched(given, pairs, dataset.name, partial or count_missing)
    if not insist:
        plausibility.check(given, matched, pairs)
    if count_missing:
        matched += _unanswered(matched, pairs)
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
        reasons = db.execute("select rationale from _store.predictions where run_id = ?", run_id)
        if {each for (each,) in reasons} - {None, *rows["rationale"].to_pylist()}:
            erasure.request(db)
        catalog.delete_rows(db, "run_id", run_id)
        db.append("predictions", rows, run_id=run_id, basis="import")
        signature = stamps.signature(dataset, system=f"imported({contents[-1]})")
        settings = {"content": contents[-1]}
        run = Run(run_id, name, dataset.name, "imported", settings, signature, traits)
        catalog.record(db, run, dataset)


def _at_threshold(given: Submission, threshold: float) -> Submission:
    check_threshold(threshold)
    if not given.has_probabilities:
        raise ToolkitError(
            f"{given.title} has no probability of entailment for some pairs. Leave out --threshold."
        )
    return replace(given, predictions=decisions.at_threshold(given.predictions, threshold))


def _unanswered(matched: Matched, pairs: Sequence[Pair]) -> Matched:
    taken = {pair.key for pair, _ in matched}
    missing = [pair for pair in pairs if pair.key not in taken]
    log.info("Counted %s as unanswered, and so as wrong.", counted(len(missing), "missing pair"))
    return [(pair, Prediction(pair.id, None, None, None, {}, None)) for pair in missing]


def _fingerprints(matched: Matched, has_ids: bool) -> list[str]:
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
