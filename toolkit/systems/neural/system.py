"""`neural`. A model's outputs are stored as they come, so an interrupted run resumes."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa

from toolkit import fingerprints, progress
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.systems.neural import encoder
from toolkit.systems.thresholds import check_threshold

log = logging.getLogger(__name__)

DEFAULT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
_BATCH_PAIRS = 16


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
        label_order = tuple(self.labels) if self.labels else None
        model = encoder.load(self.checkpoint, self.revision, label_order)
        title, truncated = f"Running the model on {dataset.name}", 0
        with progress.stage(title, len(pending), "pairs") as advance:
            for batch in pending.to_arrow().combine_chunks().to_batches(_BATCH_PAIRS):
                ids = batch.select(["text_id", "hypothesis_id"]).to_pylist()
                outputs = model.classify(batch["text"].to_pylist(), batch["hypothesis"].to_pylist())
                rows = [key | output for key, output in zip(ids, outputs, strict=True)]
                db.append("model_outputs", pa.Table.from_pylist(rows), model=self._identity)
                truncated += sum(output["truncated"] for output in outputs)
                advance(len(rows))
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
