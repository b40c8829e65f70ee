"""Dependency containment (Rus 2006): the share of the hypothesis's triplets that the text has."""

from dataclasses import dataclass
from typing import Any

from toolkit.db.gateway import Database
from toolkit.errors import UsageError
from toolkit.systems.thresholds import check_threshold

TIES = ("entailment", "not_entailment")


@dataclass(frozen=True)
class Containment:
    """`dep`, and `dep-partial` with its credit for a triplet of which one word matches."""

    partial_credit: float = 0.0
    threshold: float = 0.5
    tie: str = "not_entailment"
    synonyms: bool = True

    options = ("threshold", "tie", "synonyms")
    layers = ()
    evidence = ("matches",)
    batch_size = 250_000  # smaller batches leave cores idle
    english_only = False

    def describe(self) -> dict[str, Any]:
        check_threshold(self.threshold)
        if self.tie not in TIES:
            raise UsageError(f"The tie is {self.tie!r}. Give {' or '.join(TIES)}.")
        return {"threshold": float(self.threshold), "tie": self.tie, "synonyms": self.synonyms}

    def score(self, db: Database, run_id: int) -> None:
        with db.variables(
            run_id=run_id,
            use_synonyms=self.synonyms,
            partial_credit=self.partial_credit,
            threshold=self.threshold,
            tie=self.tie,
        ):
            db.insert("matches", "score/containment", run_id=run_id)
            db.insert("lemma_matches", "score/lemma_containment", run_id=run_id)
            db.insert("predictions", "score/containment_decision", run_id=run_id)
