"""`neural`. A model's outputs are stored as they come, so an interrupted run resumes."""

import logging
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import starmap
from pathlib import Path
from typing import Any

import pyarrow as pa

from toolkit import cluster, fingerprints, progress
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.result import Result, Row
from toolkit.systems.neural import encoder
from toolkit.systems.thresholds import check_threshold

log = logging.getLogger(__name__)

DEFAULT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
_BATCH_PAIRS = 16
_ONE_AT_A_TIME = threading.Lock()  # a tokenizer cannot be shared by a worker's threads


@dataclass(frozen=True)
class Neural:
    """A cross-encoder by its name on the hub, or by a folder and that folder's `revision`."""

    checkpoint: str = DEFAULT_MODEL
    revision: str | None = None
    labels: Sequence[str] | None = None
    threshold: float = 0.5

    options = ("checkpoint", "revision", "labels", "threshold")
    layers = ()
    evidence = ("probabilities",)
    batch_size = 1_000_000

    @property
    def english_only(self) -> bool:
        return self.checkpoint == DEFAULT_MODEL

    def describe(self) -> dict[str, Any]:
        check_threshold(self.threshold)
        return {"model": self._identity, "threshold": float(self.threshold)}

    def precompute(self, db: Database, dataset: Dataset) -> None:
        """Run the model on the pairs that it has not seen."""
        pending = db.select("score/neural/pending", model=self._identity, dataset_id=dataset.id)
        if not pending:
            return
        model = self.checkpoint, self.revision, tuple(self.labels) if self.labels else None
        batches = ((model, batch) for batch in _batches(pending))
        results = (
            cluster.in_order(_classify, batches)
            if cluster.is_connected()
            else starmap(_classify, batches)
        )
        title, truncated = f"Running the model on {dataset.name}", 0
        with progress.stage(title, len(pending), "pairs") as advance:
            for outputs in results:
                db.append("model_outputs", outputs, model=self._identity)
                truncated += sum(outputs["truncated"].to_pylist())
                advance(len(outputs))
        if truncated:
            log.warning(
                "%d of %d pairs had to be cut to the model's length; see predictions.truncated.",
                truncated,
                len(pending),
            )

    def score(self, db: Database, run_id: int) -> None:
        with db.variables(model=self._identity, threshold=self.threshold):
            db.insert("predictions", "score/neural/decision", run_id=run_id)

    @property
    def _identity(self) -> str:
        """What outputs are stored under. A folder goes by name and content, so it may move."""
        if self.revision is None and self.labels is None:
            return self.checkpoint
        name = Path(self.checkpoint).name if self.revision else self.checkpoint
        return f"{name}+{fingerprints.of_values(self.revision, self.labels)[:8]}"


def _batches(pending: Result) -> Iterator[list[Row]]:
    return (list(pending[at : at + _BATCH_PAIRS]) for at in range(0, len(pending), _BATCH_PAIRS))


def _classify(model: tuple[str, str | None, tuple[str, ...] | None], pairs: list[Row]) -> pa.Table:
    """Rows of `model_outputs`. On a cluster, this runs on a worker."""
    with _ONE_AT_A_TIME:
        outputs = encoder.load(*model).classify(
            *([pair[side] for pair in pairs] for side in ("text", "hypothesis"))
        )
    return pa.Table.from_pylist(
        [
            {"text_id": pair["text_id"], "hypothesis_id": pair["hypothesis_id"], **output}
            for pair, output in zip(pairs, outputs, strict=True)
        ]
    )
