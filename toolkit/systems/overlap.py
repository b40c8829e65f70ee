"""The word-overlap baselines of Haghighi, Ng and Manning (2005)."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from toolkit.db import working
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.db.recipes import Recipe
from toolkit.db.traits import Traits
from toolkit.db.working import Batch
from toolkit.result import Result, Row
from toolkit.systems import models, thresholds
from toolkit.systems.batches import scopes
from toolkit.systems.models import Model
from toolkit.systems.thresholds import Thresholds
from toolkit.systems.training import Fit, Fitter, two_way


@dataclass(frozen=True)
class Overlap:
    """`bow`: the share of the hypothesis's stemmed content words found. `tfidf` weights them."""

    weighted: bool
    threshold: float | None = None
    model: Model | None = None

    options = ("threshold",)
    recipe = Recipe(("score/word_scores",), version=1)
    most_pairs = 100_000
    english_only = False

    @property
    def fitted(self) -> Model:
        return self.model or models.shipped("tfidf" if self.weighted else "bow")

    @property
    def traits(self) -> Traits:
        return Traits(thresholds=self._thresholds().listed(False), evidence=("word_matches",))

    def describe(self) -> dict[str, Any]:
        if self.threshold is not None:
            thresholds.check_threshold(self.threshold)
        return {"model": self.fitted.fingerprint, "threshold": self._thresholds().overall.threshold}

    def score(self, batch: Batch) -> None:
        decisions = _decided(self._scores(batch), self._thresholds())
        batch.keep("word_matches", "word_overlap")
        batch.append("predictions", Result.of(decisions).to_arrow())

    def fitter(self, db: Database, datasets: Sequence[Dataset]) -> Fitter:
        scored: list[Row] = []
        for scope in scopes(datasets, self.most_pairs):
            with working.batch(db, self.recipe, scope) as batch:
                scored += self._scores(batch)

        def fit(golds: Mapping[int, str]) -> Fit:
            cuts = thresholds.fit(scored, two_way(golds))
            return Fit(asdict(cuts), {row["pair_key"]: row for row in _decided(scored, cuts)})

        return fit

    def _scores(self, batch: Batch) -> Result:
        batch.make("score/word_overlap", weighted=self.weighted)
        return batch.select("score/word_scores")

    def _thresholds(self) -> Thresholds:
        return models.shaped(Thresholds, self.fitted.parameters).fixed_at(self.threshold)


def _decided(scored: Sequence[Row], cuts: Thresholds) -> list[Row]:
    return [cuts.decide(row, by_task=False, basis="words") for row in scored]
