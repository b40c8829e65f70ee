"""`hybrid`: another run's verdicts, overruled only where structure proves them wrong."""

from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from toolkit.db.recipes import Recipe
from toolkit.db.traits import Traits
from toolkit.db.working import Batch
from toolkit.result import Row
from toolkit.systems.evidence import findings
from toolkit.systems.evidence.additive import PROOFS, settling
from toolkit.systems.evidence.features import feature
from toolkit.systems.evidence.findings import Findings

# Models seldom miss the other proofs and breaks: where the two differ, the parse is likelier wrong.
_PROOFS = ("same_words", "proved_downward")
_BREAKS = ("edit_down", "edit_flat")
_MOST_EDITS = 2  # beside a break, other edits may be a paraphrase that makes up for it
# These count only where the text has every word of the hypothesis, so that nothing is paraphrased.
_VETOES = (
    *("argument_swapped", "argument_circumstance", "argument_other_clause", "argument_taken"),
    "cut_before_verb",
    *("under_condition", "under_alternative", "under_modal", "under_hedge", "under_belief"),
    *("under_report", "under_denial", "under_future", "under_question"),
)
_RULINGS = pa.schema(
    {"pair_key": pa.int32(), "is_entailed": pa.bool_(), "kind": pa.string(), "reason": pa.string()}
)


@dataclass(frozen=True)
class Hybrid:
    """`over` is the name of the run's system. Nothing here is fitted."""

    over: str = "neural"

    options = ("over",)
    recipe = Recipe((*findings.RECIPE.steps, "score/hybrid/"), version=findings.RECIPE.version)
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
        rulings = [{"pair_key": key, **row} for key in found if (row := ruling(found[key]))]
        batch.put("rulings", pa.Table.from_pylist(rulings, _RULINGS))
        batch.make("score/hybrid/base_verdicts", over=self.over)
        reversals = batch.select("score/hybrid/reversals")
        batch.append("overrulings", reversals.to_arrow())
        if proved := [row["pair_key"] for row in reversals if row["kind"] not in _VETOES]:
            batch.store("edits", findings.EDITS, pair_keys=proved)
        batch.store("seen", "score/hybrid/base_seen")
        batch.store("predictions", "score/hybrid/decisions")


def ruling(found: Findings) -> Row | None:
    """What structure says of a pair, where it is to be trusted over a model."""
    kind, features = settling(found), found.features
    if kind not in PROOFS and found.is_plain and found.is_verbatim:
        kind = next((name for name in _VETOES if name in features), kind)
    if kind in _BREAKS and (
        found.edits > _MOST_EDITS or (kind == "edit_flat" and not found.is_plain)
    ):
        return None
    if kind not in (*_PROOFS, *_BREAKS, *_VETOES):
        return None
    reason = ": ".join(filter(None, (feature(kind).reason, features[kind].words)))
    return {"is_entailed": kind in _PROOFS, "kind": kind, "reason": reason}
