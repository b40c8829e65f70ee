"""`evidence` as a system."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from toolkit.db import working
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.db.traits import Traits
from toolkit.db.working import Batch
from toolkit.result import Result
from toolkit.systems import models
from toolkit.systems.batches import scopes
from toolkit.systems.evidence import additive, findings
from toolkit.systems.evidence.additive import Additive
from toolkit.systems.evidence.features import feature
from toolkit.systems.evidence.findings import Findings
from toolkit.systems.graph import mappings
from toolkit.systems.graph.matcher import require_known
from toolkit.systems.models import Model
from toolkit.systems.training import Fit, Fitter

_VETOES = "vetoes"


@dataclass(frozen=True)
class Evidence:
    """`without` names kinds of feature, or the vetoes. `two_way` trains so on three-way labels."""

    without: Sequence[str] = ()
    two_way: bool = False
    model: Model | None = None

    options = ("without", "two_way")
    recipe = findings.RECIPE
    most_pairs = 2000
    english_only = True

    @property
    def fitted(self) -> Model:
        return self.model or models.shipped("evidence")

    @property
    def traits(self) -> Traits:
        is_three_way = bool(self._weights().contradiction)
        return Traits(
            classes=3 if is_three_way else 2,
            is_log_odds=True,
            # Among three classes the likeliest wins, so that no one threshold holds.
            thresholds={} if is_three_way else {"": 0},
            evidence=("contributions", "edits", "contradiction_contributions", "alignments"),
        )

    def describe(self) -> dict[str, Any]:
        require_known("kind of feature", self.without, [*findings.KINDS, _VETOES])
        self._weights()
        return {
            "model": self.fitted.fingerprint,
            **({"without": self.without} if self.without else {}),
        }

    def score(self, batch: Batch) -> None:
        weights, found = self._weights(), self.findings(batch)
        mappings.keep(batch)
        contributions = [
            {
                "pair_key": key,
                "outcome": outcome,
                **row._asdict(),
                "reason": feature(row.feature).reason,
            }
            for key, each in found.items()
            for outcome, rows in (
                ("entailment", weights.explain(each)),
                ("contradiction", weights.explain_contradiction(each)),
            )
            for row in rows
        ]
        decisions = [{"pair_key": key, **weights.decide(each)} for key, each in found.items()]
        for table, table_rows in (("contributions", contributions), ("predictions", decisions)):
            batch.append(table, Result.of(table_rows).to_arrow())
        if settled := [row["pair_key"] for row in decisions if row["basis"] in ("proof", "edits")]:
            batch.store("edits", findings.EDITS, pair_keys=settled)

    def fitter(self, db: Database, datasets: Sequence[Dataset]) -> Fitter:
        return fitter_of(self.gather(db, datasets), self.two_way)

    def gather(self, db: Database, datasets: Sequence[Dataset]) -> dict[int, Findings]:
        """The features of these datasets' pairs, with nothing stored."""
        found: dict[int, Findings] = {}
        for scope in scopes(datasets, self.most_pairs):
            with working.batch(db, self.recipe, scope) as batch:
                found |= self.findings(batch)
        return found

    def findings(self, batch: Batch) -> dict[int, Findings]:
        """The features of the pairs in the batch."""
        found = findings.find(batch, self.without)
        for each in found.values():
            each.is_plain &= _VETOES not in self.without
        return found

    def _weights(self) -> Additive:
        return models.shaped(Additive, self.fitted.parameters)


def fitter_of(found: Mapping[int, Findings], two_way: bool) -> Fitter:
    """Fits weights to these findings."""

    def fit(golds: Mapping[int, str]) -> Fit:
        weights = additive.fit(found, golds, two_way)
        return Fit(asdict(weights), {key: weights.decide(each) for key, each in found.items()})

    return fit
