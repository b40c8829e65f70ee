"""`neural`: a cross-encoder, whose probabilities are read as those of an imported run."""

import logging
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import starmap
from pathlib import Path
from typing import Any

from toolkit import cluster, fingerprints
from toolkit.db.gateway import Database
from toolkit.db.recipes import Recipe
from toolkit.db.traits import Traits
from toolkit.db.working import Batch
from toolkit.errors import UsageError
from toolkit.result import Row
from toolkit.systems import verdicts
from toolkit.systems.neural import encoder, speed
from toolkit.systems.neural.speed import BFLOAT16, FLOAT32
from toolkit.systems.thresholds import check_threshold

log = logging.getLogger(__name__)

DEFAULT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
AUTO = "auto"
# What `encoder.load` takes.
_Model = tuple[str, str | None, tuple[str, ...] | None, str | None, str]
_ONE_AT_A_TIME = threading.Lock()  # a tokenizer cannot be shared by a worker's threads


@dataclass(frozen=True)
class Neural:
    """A cross-encoder by its name on the hub, or by a folder and that folder's `revision`."""

    checkpoint: str = DEFAULT_MODEL
    revision: str | None = None
    labels: Sequence[str] | None = None
    threshold: float | None = None
    batch_size: int = 16
    precision: str = FLOAT32

    options = ("checkpoint", "revision", "labels", "threshold", "batch_size", "precision")
    recipe = Recipe(("score/batch_verdicts",), version=3)
    most_pairs = 1_000_000

    @property
    def english_only(self) -> bool:
        return self.checkpoint.partition("@")[0] == DEFAULT_MODEL

    @property
    def traits(self) -> Traits:
        return Traits(
            classes=None,
            thresholds={} if self.threshold is None else {"": self.threshold},
            evidence=("probabilities",),
            note="A neural model gives no reasons. Its score is the probability of entailment.",
        )

    @property
    def author(self) -> str:
        """A folder goes by name and content, so it may move."""
        name = Path(self.checkpoint).name if self.revision else self.checkpoint
        if self.revision or self.labels:
            name += f"+{fingerprints.of_values(self.revision, self.labels)[:8]}"
        return f"{name}+{BFLOAT16}" if self.precision == BFLOAT16 else name

    def describe(self) -> dict[str, Any]:
        if self.precision not in (AUTO, FLOAT32, BFLOAT16):
            raise UsageError(
                f"There is no precision {self.precision!r}. "
                f"Choose from: {AUTO}, {FLOAT32}, {BFLOAT16}."
            )
        if self.threshold is None:
            return {"model": self.author}
        check_threshold(self.threshold)
        return {"model": self.author, "threshold": float(self.threshold)}

    def fastest(self, db: Database | None) -> str:
        """What `auto` comes to: that of the stored verdicts, or else the fastest that works."""
        stored = {
            precision: verdicts.count(db, replace(self, precision=precision).author) if db else 0
            for precision in (FLOAT32, BFLOAT16)
        }
        if any(stored.values()):
            return max(stored, key=stored.__getitem__)
        if cluster.is_connected() or speed.native_precision() == FLOAT32:
            return FLOAT32
        quick = replace(self, precision=BFLOAT16)
        try:
            encoder.load(*quick._model(verdicts.commit(db, quick.author)))
        except encoder.Unfit:
            return FLOAT32
        return BFLOAT16

    def require_ready(self) -> None:
        encoder.require_extra()

    def decide(self, pairs: list[Row], commit: str | None) -> Iterator[list[Row]]:
        model = self._model(commit)
        # The longest come first: batches then need little padding, and a lack of memory shows soon.
        # A cluster's client loads no model, so it counts characters and not tokens.
        length = len if cluster.is_connected() else encoder.load(*model).length
        pairs = sorted(pairs, key=lambda pair: -length(pair["text"]) - length(pair["hypothesis"]))
        starts = range(0, len(pairs), self.batch_size)
        batches = ((model, pairs[start : start + self.batch_size]) for start in starts)
        truncated = cut_hypotheses = 0
        for rows in (cluster.in_order if cluster.is_connected() else starmap)(_classify, batches):
            truncated += sum(row["truncated"] for row in rows)
            cut_hypotheses += sum(row["rationale"] == encoder.CUT_HYPOTHESIS for row in rows)
            yield rows
        if truncated:
            log.warning(
                "%d of %d pairs had to be cut to the model's length; see predictions.truncated.",
                *(truncated, len(pairs)),
            )
        if cut_hypotheses:
            log.warning(
                "In %d of those the hypothesis alone is too long, and was cut as well, so the "
                "verdict is on a part of it; see predictions.rationale.",
                cut_hypotheses,
            )

    def score(self, batch: Batch) -> None:
        verdicts.store_decisions(batch, self.author, "model", self.threshold)

    def _model(self, commit: str | None) -> _Model:
        labels = tuple(self.labels) if self.labels else None
        return self.checkpoint, self.revision, labels, commit, self.precision


def _classify(model: _Model, pairs: list[Row]) -> list[Row]:
    """The pairs with their verdicts. On a cluster, this runs on a worker."""
    with _ONE_AT_A_TIME:
        outputs = encoder.load(*model).classify(
            *([pair[side] for pair in pairs] for side in ("text", "hypothesis"))
        )
    return [pair | output for pair, output in zip(pairs, outputs, strict=True)]
