"""Makes one score of a claim's measures: its wording, its structure and its judge's verdicts."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from toolkit.result import Row
from toolkit.systems.odds import logit, sigmoid

STRUCTURE, MODEL, AT_ITS_WORD = "structure", "model", "word"
WEIGHTS = Path(__file__).with_name("weights.json")
# Which way each measure may move a score.
SIGNS = {
    **dict.fromkeys(("verdict", "shown", "copied"), 1),
    **dict.fromkeys(("denial", "lacking", "scattered", "new_words", "distant_facts"), -1),
    **dict.fromkeys(("lacking_name", "lacking_number"), -1),
}
_SUREST = 7.0  # log odds


@dataclass(frozen=True)
class Scale:
    """A claim is supported from `threshold`, and flagged below `flagged_below`.

    Where it `needs_structure`, the upper half of the scores is for the claims that structure shows.
    """

    weights: Mapping[str, float]
    threshold: float = 0.5
    flagged_below: float = 0.25
    needs_structure: bool = False

    def at(self, threshold: float) -> "Scale":
        """The same with another threshold."""
        return replace(self, threshold=threshold)

    def score(self, measures: Mapping[str, float]) -> float:
        """From 0 to 1. A claim that is barred has 0, which no threshold lets pass."""
        if measures["barred"]:
            return 0.0
        given = {"intercept": 1.0, **measures}
        chance = sigmoid(sum(weight * given.get(name, 0) for name, weight in self.weights.items()))
        return (measures["shown"] + chance) / 2 if self.needs_structure else chance


@cache
def shipped() -> dict[str, Scale]:
    """For structure alone, for an NLI model, and for a judge that is taken at its word."""
    fitted = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return {name: Scale(**each) for name, each in fitted.items()} | {
        AT_ITS_WORD: Scale({"verdict": 1.0})
    }


def of_verdicts(decisions: Sequence[Row]) -> dict[str, float]:
    """The measures of a judge's decisions on a claim, of which the first is on its wide passage."""
    odds = [max(-_SUREST, min(logit(_chance(each)), _SUREST)) for each in decisions]
    return {
        "verdict": max(odds),
        "denial": decisions[0]["p_contradiction"]
        or float(decisions[0]["label"] == "contradiction"),
    }


def _chance(decision: Row) -> float:
    """A judge's score, kept on the side of one half that its own label is on."""
    score, is_entailed = decision["score"], decision["label"] == "entailment"
    if score is None or not 0 <= score <= 1:
        return float(is_entailed)
    return float(max(score, 0.501) if is_entailed else min(score, 0.499))
