"""The word-overlap baselines of Haghighi, Ng and Manning (2005)."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.result import Result, Row
from toolkit.systems import models, thresholds
from toolkit.systems.batches import SCRATCH_RUN, batches, showing
from toolkit.systems.layers import STEMS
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
    layers = (STEMS,)
    evidence = ("word_matches",)
    batch_size = 100_000
    english_only = False

    @property
    def fitted(self) -> Model:
        return self.model or models.shipped("tfidf" if self.weighted else "bow")

    def describe(self) -> dict[str, Any]:
        if self.threshold is not None:
            thresholds.check_threshold(self.threshold)
        return {"model": self.fitted.fingerprint, "threshold": self._thresholds().overall.threshold}

    def score(self, db: Database, run_id: int) -> None:
        decisions = _decided(self._scores(db, run_id), self._thresholds())
        db.append("predictions", Result.of(decisions).to_arrow(), run_id=run_id)

    def fitter(self, db: Database, datasets: Sequence[Dataset]) -> Fitter:
        scored: list[Row] = []
        for batch in batches(datasets, self.batch_size):
            with showing(db, batch), db.transaction(keep=False):
                scored += self._scores(db, SCRATCH_RUN)

        def fit(golds: Mapping[int, str]) -> Fit:
            cuts = thresholds.fit(scored, two_way(golds))
            return Fit(asdict(cuts), {row["pair_key"]: row for row in _decided(scored, cuts)})

        return fit

    def _scores(self, db: Database, run_id: int) -> Result:
        with db.variables(weighted=self.weighted):
            db.insert("word_matches", "score/word_matches", run_id=run_id)
        return db.select("score/word_scores", run_id=run_id)

    def _thresholds(self) -> Thresholds:
        return models.shaped(Thresholds, self.fitted.parameters).fixed_at(self.threshold)


def _decided(scored: Sequence[Row], cuts: Thresholds) -> list[Row]:
    return [cuts.decide(row, by_task=False, basis="words") for row in scored]
