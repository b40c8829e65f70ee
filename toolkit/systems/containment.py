"""Dependency containment (Rus 2006): the share of the hypothesis's triplets that the text has."""

from dataclasses import dataclass
from typing import Any

from toolkit.db.recipes import Recipe
from toolkit.db.traits import Traits
from toolkit.db.working import Batch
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
    recipe = Recipe(("score/containment_decision",), version=1)
    most_pairs = 250_000  # smaller batches leave cores idle
    english_only = False

    @property
    def traits(self) -> Traits:
        return Traits(thresholds={"": self.threshold}, evidence=("matches",))

    def describe(self) -> dict[str, Any]:
        check_threshold(self.threshold)
        if self.tie not in TIES:
            raise UsageError(f"The tie is {self.tie!r}. Give {' or '.join(TIES)}.")
        return {"threshold": float(self.threshold), "tie": self.tie, "synonyms": self.synonyms}

    def score(self, batch: Batch) -> None:
        batch.make("score/synonym_terms", use_synonyms=self.synonyms)
        batch.make("score/containment", partial_credit=self.partial_credit)
        batch.make("score/lemma_containment", use_synonyms=self.synonyms)
        batch.keep("matches", "containment")
        batch.keep("lemma_matches", "lemma_containment")
        batch.store(
            "predictions", "score/containment_decision", threshold=self.threshold, tie=self.tie
        )
