"""`graph` and `graph-by-task`: match, check, and compare the cost with a threshold."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from toolkit.db import working
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.db.recipes import Recipe
from toolkit.db.traits import Traits
from toolkit.db.working import Batch
from toolkit.errors import UsageError
from toolkit.result import Result, Row
from toolkit.systems import models, thresholds
from toolkit.systems.batches import scopes
from toolkit.systems.graph import mappings, matcher
from toolkit.systems.graph.costs import Costs
from toolkit.systems.graph.matcher import Resources
from toolkit.systems.graph.problems import Problem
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
    recipe = Recipe((*matcher.STEPS, "score/graph/scores"), version=1)
    most_pairs = 2000
    english_only = True

    @property
    def fitted(self) -> Model:
        return self.model or models.shipped("graph")

    @property
    def traits(self) -> Traits:
        return Traits(
            thresholds=self._thresholds().listed(self.by_task),
            evidence=("alignments", "edge_matches", "checks"),
            skipped_checks=tuple(self.skip_checks),
        )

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

    def score(self, batch: Batch) -> None:
        # The first models' thresholds were fitted under checks that passed over weak matches.
        weak_matches = self.fitted.features != models.FIRST_FEATURES
        scored = self._scores(batch, self.problems(batch), self._parameters().costs, weak_matches)
        mappings.keep(batch)
        batch.keep("checks", "failed_checks")
        batch.append("predictions", Result.of(self._decided(scored, self._thresholds())).to_arrow())

    def fitter(
        self, db: Database, datasets: Sequence[Dataset], costs: Costs | None = None
    ) -> Fitter:
        """Given `costs`, only the thresholds are fitted."""
        from toolkit.systems.graph.learning import learn

        loaded = []
        for scope in scopes(datasets, self.most_pairs):
            with working.batch(db, self.recipe, scope) as batch:
                loaded.append((scope, self.problems(batch)))

        def fit(golds: Mapping[int, str]) -> Fit:
            entailed = two_way(golds)
            known = [each for _, problems in loaded for each in problems if each.pair_key in golds]
            learned = costs or learn(known, entailed)
            scored: list[Row] = []
            for scope, problems in loaded:
                with working.batch(db, self.recipe, scope) as batch:
                    scored += self._scores(batch, problems, learned, weak_matches=True)
            cuts = thresholds.fit(scored, entailed)
            predictions = {row["pair_key"]: row for row in self._decided(scored, cuts)}
            return Fit(asdict(Parameters(learned, cuts)), predictions)

        return fit

    def problems(self, batch: Batch) -> list[Problem]:
        """What the search needs of the pairs in the batch."""
        return Resources(self.without, self.lsa, self.verbocean).problems(batch)

    def _scores(
        self, batch: Batch, problems: list[Problem], costs: Costs, weak_matches: bool
    ) -> Result:
        mappings.match(problems, costs).put(batch)
        matcher.run_checks(batch, self.skip_checks, weak_matches=weak_matches)
        return batch.select("score/graph/scores")

    def _decided(self, scored: Sequence[Row], cuts: Thresholds) -> list[Row]:
        return [cuts.decide(row, self.by_task, basis="alignment") for row in scored]

    def _thresholds(self) -> Thresholds:
        return self._parameters().thresholds.fixed_at(self.threshold)

    def _parameters(self) -> Parameters:
        return models.shaped(Parameters, self.fitted.parameters)
