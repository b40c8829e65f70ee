"""`hybrid`: another run's verdicts, overruled by a few rules where the sides nearly repeat."""

from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from toolkit.db.recipes import Recipe
from toolkit.db.traits import Traits
from toolkit.db.working import Batch
from toolkit.result import Row
from toolkit.systems.evidence import findings
from toolkit.systems.evidence.additive import SAFE, settling
from toolkit.systems.evidence.features import feature
from toolkit.systems.evidence.findings import Findings

# These are rules of thumb on a parse. Beyond the two shapes of pair that they are held to, and for
# all other findings, a rule that goes against a model is more often wrong than the model.
_ENTAILING = ("same_words", "proved_downward")
_OF_MINIMAL_PAIRS = ("proved_downward", "edit_down", "edit_flat")
_OF_SHORT_CLAUSES = (
    *("argument_swapped", "argument_other_clause", "argument_taken", "cut_before_verb"),
    *("under_condition", "under_alternative", "under_hedge", "under_belief"),
)
_RULINGS = pa.schema(
    {"pair_key": pa.int32(), "is_entailed": pa.bool_(), "kind": pa.string(), "reason": pa.string()}
)


@dataclass(frozen=True)
class Hybrid:
    """`over` is the name of the run's system. Nothing here is fitted."""

    over: str = "neural"

    options = ("over",)
    recipe = Recipe((*findings.RECIPE.steps, "score/hybrid/"), version=findings.RECIPE.version + 1)
    most_pairs = 2000
    english_only = True

    @property
    def traits(self) -> Traits:
        return Traits(
            classes=None,
            has_scores=None,
            evidence=("overrulings", "edits", "probabilities"),
            note=f"The score is that of {self.over}, unless structure overrules it.",
        )

    def describe(self) -> dict[str, Any]:
        return {"over": self.over}

    def score(self, batch: Batch) -> None:
        found = findings.find(batch)
        minimal, short = (
            {row["pair_key"] for row in batch.select(f"score/hybrid/{shape}")}
            for shape in ("minimal_pairs", "short_clauses")
        )
        rulings = [
            {"pair_key": key, **_ruling(kind, each)}
            for key, each in found.items()
            if (kind := _trusted(each, is_minimal=key in minimal, is_short=key in short))
        ]
        batch.put("rulings", pa.Table.from_pylist(rulings, _RULINGS))
        batch.make("score/hybrid/base_verdicts", over=self.over)
        reversals = batch.select("score/hybrid/reversals")
        batch.append("overrulings", reversals.to_arrow())
        if edited := [row["pair_key"] for row in reversals if row["kind"] in _OF_MINIMAL_PAIRS]:
            batch.store("edits", findings.EDITS, pair_keys=edited)
        batch.store("seen", "score/hybrid/base_seen")
        batch.store("predictions", "score/hybrid/decisions")


def _trusted(found: Findings, *, is_minimal: bool, is_short: bool) -> str | None:
    """The finding that is to be trusted over a model, if the pair has one."""
    kind = settling(found)
    if kind == "same_words" or (is_minimal and kind in _OF_MINIMAL_PAIRS):
        return kind
    if kind in SAFE or not found.is_plain:
        return None
    if is_minimal and kind == "edit_narrowed" and "under_alternative" in found.features:
        return "under_alternative"
    return next((name for name in _OF_SHORT_CLAUSES if is_short and name in found.features), None)


def _ruling(kind: str, found: Findings) -> Row:
    reason = ": ".join(filter(None, (feature(kind).reason, found.features[kind].words)))
    return {"is_entailed": kind in _ENTAILING, "kind": kind, "reason": reason}
