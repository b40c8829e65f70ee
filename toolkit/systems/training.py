"""Fits a system on labelled pairs, and estimates its accuracy by cross-validation."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from toolkit import progress
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError
from toolkit.readers.predictions.agreement import agree
from toolkit.result import Row
from toolkit.systems.models import Model

FOLDS = 5
_FEWEST_OF_A_CLASS = 10


@dataclass(frozen=True)
class Fit:
    """Fitted parameters, and the predictions that they give on every pair, by key."""

    parameters: Mapping[str, Any]
    predictions: Mapping[int, Row]


# Fits on the pairs whose gold labels it is given, by key.
Fitter = Callable[[Mapping[int, str]], Fit]


@runtime_checkable
class Trainable(Protocol):
    """A system with a fitted part."""

    @property
    def fitted(self) -> Model:
        """Its model: a user's, or else the shipped one."""

    def fitter(self, db: Database, datasets: Sequence[Dataset]) -> Fitter:
        """Gather what fitting needs of these datasets, once for all folds."""


def labelled_pairs(db: Database, datasets: Sequence[Dataset]) -> list[Row]:
    """The training pairs. Data that could teach nothing is refused."""
    names = [dataset.name for dataset in datasets]
    pairs = list(db.select("train/labelled", datasets=names))
    counts = Counter(pair["gold"] == "entailment" for pair in pairs)
    what = " + ".join(names)
    if not pairs:
        raise ToolkitError(f"{what} has no gold labels. Train on a labelled dataset.")
    if len(counts) == 1:
        raise ToolkitError(
            f"{what} has only one class: {'every' if counts[True] else 'no'} pair is entailed. "
            "Train on data with both entailed and other pairs."
        )
    if min(counts.values()) < _FEWEST_OF_A_CLASS or len({p["text_id"] for p in pairs}) < FOLDS:
        raise ToolkitError(
            f"{what} is too small to train on: {counts[True]} entailed and {counts[False]} other "
            f"pairs. Give at least {_FEWEST_OF_A_CLASS} of each, on {FOLDS} or more texts."
        )
    return pairs


def cross_validate(fitter: Fitter, pairs: Sequence[Row], seed: int = 0) -> list[Row]:
    """Each pair with the prediction of a fit that saw no pair with the same text."""
    from sklearn.model_selection import GroupKFold

    order: dict[int, int] = {}
    groups = [order.setdefault(pair["text_id"], len(order)) for pair in pairs]
    held_out: list[Row] = []
    with progress.stage("Cross-validating", FOLDS, "folds") as advance:
        for train, test in GroupKFold(FOLDS, shuffle=True, random_state=seed).split(
            groups, None, groups
        ):
            fit = fitter({pairs[i]["pair_key"]: pairs[i]["gold"] for i in train})
            held_out += [{**pairs[i], **fit.predictions[pairs[i]["pair_key"]]} for i in test]
            advance(1)
    return held_out


def is_correct(row: Row) -> bool:
    """Whether a row's `label` agrees with its `gold`, as the view `predictions` has it."""
    return agree(row["label"], row["gold"])


def two_way(golds: Mapping[int, str]) -> dict[int, bool]:
    """Whether each pair is entailed."""
    return {key: gold == "entailment" for key, gold in golds.items()}
