"""Aligns the pairs of a batch, and gathers what the feature queries find in them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from toolkit.db.recipes import Recipe
from toolkit.db.steps import steps_in
from toolkit.db.working import Batch
from toolkit.systems.evidence import sequences
from toolkit.systems.graph import mappings, matcher
from toolkit.systems.graph.costs import PRIOR
from toolkit.systems.graph.matcher import Resources

KINDS = {step.rsplit("/", 1)[1]: step for step in steps_in("score/evidence/features")}
_PLAIN, _REPEATING = "score/evidence/plain_pairs", "score/evidence/repeating_pairs"
EDITS = "score/evidence/proof/shown_edits"
RECIPE = Recipe(
    (*matcher.STEPS, sequences.STEP, *KINDS.values(), _PLAIN, _REPEATING, EDITS), version=2
)


class Finding(NamedTuple):
    """A feature's value in one pair, with the words that gave rise to it and its query's name."""

    value: float
    words: str | None
    kind: str | None = None


@dataclass
class Findings:
    """A pair's features by name, and how far its structure can be trusted."""

    features: dict[str, Finding] = field(default_factory=dict)
    is_plain: bool = False
    has_every_word: bool = False


def find(batch: Batch, without: Sequence[str] = ()) -> dict[int, Findings]:
    """Each pair's findings, by key. The mappings behind them are left in the batch."""
    # The matcher's untrained costs, so that no label reaches the features.
    mappings.match(Resources().problems(batch), PRIOR).put(batch)
    matcher.run_checks(batch, weak_matches=False)  # those have features of their own
    sequences.put_kept_words(batch)
    found = {row["pair_key"]: Findings() for row in batch.select("batches/batch_pairs")}
    for kind, step in KINDS.items():
        for row in batch.select(step) if kind not in without else ():
            # Rounding hides the order in which threads happened to add.
            if value := round(float(row["value"]), 6):
                finding = Finding(value, row.get("words"), kind)
                found[row["pair_key"]].features[row["feature"]] = finding
    for row in batch.select(_PLAIN):
        found[row["pair_key"]].is_plain = True
    for row in batch.select(_REPEATING):
        found[row["pair_key"]].has_every_word = True
    return dict(sorted(found.items()))
