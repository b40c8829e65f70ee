"""`graph` and `graph-by-task`: match, check, and compare the cost with a threshold."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.errors import UsageError
from toolkit.result import Result, Row
from toolkit.systems import models, thresholds
from toolkit.systems.batches import SCRATCH_RUN, batches, showing
from toolkit.systems.graph import matcher
from toolkit.systems.graph.costs import Costs
from toolkit.systems.graph.matcher import Resources
from toolkit.systems.graph.problems import Problem
from toolkit.systems.layers import GRAPHS
from toolkit.systems.models import Model
from toolkit.systems.thresholds import Thresholds
from toolkit.systems.training import Fit, Fitter, two_way


@dataclass(frozen=True)
class Parameters:
    """All that training fits."""

    costs: Costs
    thresholds: Thresholds


@dataclass(frozen=True)
class GraphMatching:
    """The paper's GM-General, or with `by_task` its GM-ByTask."""

    by_task: bool = False
    threshold: float | None = None
    without: Sequence[str] = ()
    skip_checks: Sequence[str] = ()
    lsa: str | None = None
    verbocean: str | None = None
    model: Model | None = None

    options = ("threshold", "without", "skip_checks", "lsa", "verbocean")
    layers = (GRAPHS,)
    evidence = ("alignments", "edge_matches", "checks")
    batch_size = 2000
    english_only = True

    @property
    def fitted(self) -> Model:
        return self.model or models.shipped("graph")

    def describe(self) -> dict[str, Any]:
        if self.threshold is not None:
            thresholds.check_threshold(self.threshold)
        matcher.require_known("resource", self.without, matcher.RESOURCES)
        matcher.require_known("check", self.skip_checks, matcher.CHECKS)
        if not all(isinstance(entry, str | None) for entry in (self.lsa, self.verbocean)):
            raise UsageError("The settings lsa and verbocean name entries of the cache.")
        self._parameters()
        changed = {name: getattr(self, name) for name in self.options}
        return {
            "model": self.fitted.fingerprint,
            **{k: v for k, v in changed.items() if v or v == 0},
        }

    def score(self, db: Database, run_id: int) -> None:
        fitted = self._parameters()
        scored = self._scores(db, run_id, self.problems(db), fitted.costs)
        decisions = self._decided(scored, fitted.thresholds.fixed_at(self.threshold))
        db.append("predictions", Result.of(decisions).to_arrow(), run_id=run_id)

    def fitter(
        self, db: Database, datasets: Sequence[Dataset], costs: Costs | None = None
    ) -> Fitter:
        """Given `costs`, only the thresholds are fitted."""
        from toolkit.systems.graph.learning import learn

        loaded = {}
        for batch in batches(datasets, self.batch_size):
            with showing(db, batch):
                loaded[batch] = self.problems(db)

        def fit(golds: Mapping[int, str]) -> Fit:
            entailed = two_way(golds)
            known = [
                each for problems in loaded.values() for each in problems if each.pair_key in golds
            ]
            learned = costs or learn(known, entailed)
            scored: list[Row] = []
            for batch, problems in loaded.items():
                with showing(db, batch), db.transaction(keep=False):
                    scored += self._scores(db, SCRATCH_RUN, problems, learned)
            cuts = thresholds.fit(scored, entailed)
            predictions = {row["pair_key"]: row for row in self._decided(scored, cuts)}
            return Fit(asdict(Parameters(learned, cuts)), predictions)

        return fit

    def problems(self, db: Database) -> list[Problem]:
        """What the search needs of the pairs in the batch."""
        return Resources(self.without, self.lsa, self.verbocean).problems(db)

    def _scores(self, db: Database, run_id: int, problems: list[Problem], costs: Costs) -> Result:
        from toolkit.systems.graph.mappings import match

        match(problems, costs).store(db, run_id)
        matcher.run_checks(db, run_id, self.skip_checks)
        return db.select("score/graph/scores", run_id=run_id)

    def _decided(self, scored: Sequence[Row], cuts: Thresholds) -> list[Row]:
        return [cuts.decide(row, self.by_task, basis="alignment") for row in scored]

    def _parameters(self) -> Parameters:
        return models.shaped(Parameters, self.fitted.parameters)
