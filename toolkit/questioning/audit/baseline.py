"""The hypothesis-only baseline (Gururangan et al. 2018; Poliak et al. 2018), stored as a run.

It learns from gold labels, so it is no scorer. Each pair is decided by a classifier that has seen
no pair of its text.
"""

import warnings
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pyarrow as pa
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from toolkit import fingerprints, progress
from toolkit.building import stamps
from toolkit.db import catalog
from toolkit.db.catalog import Dataset, Run
from toolkit.db.gateway import Database
from toolkit.db.traits import Traits
from toolkit.db.working import Batch
from toolkit.systems import registry

KIND = "hypothesis-only"
_FOLDS = 5
_SETTINGS = {"C": 0.3, "max_iter": 50}
_TRAITS = Traits(
    classes=None,
    evidence=("probabilities",),
    note="This baseline of `toolkit audit` reads only the hypothesis.",
    is_baseline=True,
    is_imported=True,
)


def name_in(db: Database) -> str:
    """What the run is called, which is never the name of one of the user's."""
    taken = {*registry.kept(db), *(run.system for run in catalog.runs(db) if run.kind != KIND)}
    name = KIND
    while name in taken:
        name = f"audit-{name}"
    return name


def provide(batch: Batch, dataset: Dataset, name: str) -> bool:
    """Store the run, unless it is stored for these labels. False if the texts are too few."""
    db, pairs = batch.db, batch.select("audit/hypothesis_words", folds=_FOLDS).to_arrow()
    classes, folds = (pairs[column].to_pylist() for column in ("class", "fold"))
    inputs = fingerprints.of_values(dataset.data_hash, dataset.parser, classes, folds, _SETTINGS)
    old = next(iter(catalog.among(catalog.runs(db), [name], [dataset.name])), None)
    if old and old.inputs == inputs:
        return True
    has_enough = len({f for f, c in zip(folds, classes, strict=True) if c}) == _FOLDS
    rows = _decided(pairs["words"].to_pylist(), classes, np.array(folds)) if has_enough else None
    with db.transaction():
        run_id = old.id if old else db.next_id("runs", "run_id")
        catalog.delete_rows(db, "run_id", run_id)
        if rows:
            rows = rows.append_column("pair_key", pairs["pair_key"])
            db.append("predictions", rows, run_id=run_id, basis="hypothesis")
            signature = stamps.signature(dataset, parser=dataset.parser, system=f"{KIND}({inputs})")
            run = Run(run_id, name, dataset.name, KIND, {}, signature, _TRAITS, inputs)
            catalog.record(db, run, dataset)
    return has_enough


def _features(words: list[str]) -> list[str]:
    return ["", *words, *map(" ".join, pairwise(words))]  # the first keeps the vocabulary filled


def _decided(
    words: Sequence[list[str]], classes: Sequence[str | None], folds: np.ndarray
) -> pa.Table:
    counts = CountVectorizer(analyzer=_features, binary=True, min_df=2).fit_transform(words)
    labels = sorted(set(filter(None, classes)))
    targets = np.array([labels.index(each) if each else -1 for each in classes])
    chances = np.zeros((len(targets), len(labels)))
    stage = progress.stage("Guessing labels from the hypotheses", _FOLDS, "folds")
    with stage as advance, warnings.catch_warnings(), threadpool_limits(1):
        warnings.simplefilter("ignore", ConvergenceWarning)
        for fold in range(_FOLDS):
            held, seen = folds == fold, (folds != fold) & (targets >= 0)
            known = np.unique(targets[seen])
            chances[np.ix_(held, known)] = (
                LogisticRegression(**_SETTINGS)
                .fit(counts[seen], targets[seen])
                .predict_proba(counts[held])
                if len(known) > 1
                else 1
            )
            advance(1)
    by_label = dict(zip(labels, chances.T, strict=True))
    entailed = by_label.get("entailment", np.zeros(len(targets)))
    columns = {"label": np.array(labels)[chances.argmax(1)], "confidence": chances.max(1)}
    columns |= {f"p_{name}": p for name, p in by_label.items() if name != "not_entailment"}
    return pa.table(columns | {"score": entailed, "p_entailment": entailed})
