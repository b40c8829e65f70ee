"""The model: log odds that are a sum of weighted features, and vetoes that cap that sum."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from toolkit.result import Row
from toolkit.systems.evidence.features import feature, listed
from toolkit.systems.evidence.findings import Finding, Findings
from toolkit.systems.odds import sigmoid

PRIOR = "prior"

# In a plain pair, each of these findings rules entailment out.
VETOES = (
    *("argument_swapped", "argument_circumstance", "argument_other_clause", "argument_taken"),
    *("argument_near", "argument_absent", "cut_before_verb", "modifier_opposite"),
    *("under_condition", "under_alternative", "under_modal", "under_hedge", "under_belief"),
    *("under_report", "under_denial", "under_future", "under_question"),
    *("failed_negation", "failed_antonym", "failed_numeric", "failed_superlative"),
    *("widened_under_negation", "narrowed", "stronger_quantifier", "dropped_privative"),
    *("adds_to_text", "replaced_noun", "different_name"),
)
# A veto starts as if it had been right this often in this many cases; training can withdraw it.
_VETO_PRIOR = (9, 10)
_LEAST_PRECISION = 0.6
_GRAIN = 2**-20  # multiples of this add up exactly, in any order


class Contribution(NamedTuple):
    """What one feature adds to the log odds."""

    feature: str
    value: float
    weight: float | None
    contribution: float
    words: str | None
    is_veto: bool = False


@dataclass(frozen=True)
class Additive:
    """Weights for entailment; for a three-way model, also for contradiction against neutral."""

    entailment: Mapping[str, float]
    contradiction: Mapping[str, float] | None
    veto_precision: Mapping[str, float]

    def __post_init__(self) -> None:
        for weights in filter(None, (self.entailment, self.contradiction)):
            if PRIOR not in weights or not all(map(math.isfinite, weights.values())):
                raise ValueError("the weights lack a prior, or are not finite")
        if not self.entailment or not all(0.5 <= p < 1 for p in self.veto_precision.values()):
            raise ValueError("there are no weights, or a veto's precision is out of range")

    def explain(self, findings: Findings) -> list[Contribution]:
        """The contributions to the log odds of entailment, which sum to the score."""
        rows = _weighed(self.entailment, findings)
        fired = [name for name in _vetoes(findings) if name in self.veto_precision]
        if fired:
            name = max(fired, key=self.veto_precision.__getitem__)
            ceiling = math.log(1 / self.veto_precision[name] - 1)
            excess = min(0.0, ceiling - sum(row.contribution for row in rows))
            rows.append(
                Contribution(name, 1, None, _on_grid(excess), findings.features[name].words, True)
            )
        return rows

    def explain_contradiction(self, findings: Findings) -> list[Contribution]:
        """The contributions to the log odds of contradiction against neutral."""
        return _weighed(self.contradiction, findings) if self.contradiction else []

    def decide(self, findings: Findings) -> Row:
        """A row of `predictions`, without its key."""
        rows = self.explain(findings)
        score = sum(row.contribution for row in rows)
        chances = {"entailment": sigmoid(score)}
        if self.contradiction:
            share = sigmoid(sum(row.contribution for row in self.explain_contradiction(findings)))
            chances["neutral"] = (1 - chances["entailment"]) * (1 - share)
            chances["contradiction"] = (1 - chances["entailment"]) * share
        else:
            chances["not_entailment"] = 1 - chances["entailment"]
        is_vetoed = rows[-1].is_veto
        label = max(
            (each for each in chances if not (is_vetoed and each == "entailment")),
            key=chances.__getitem__,
        )
        return {
            "label": label,
            "score": score,
            "confidence": chances[label],
            "basis": "veto" if is_vetoed else "features",
            **{
                f"p_{name}": chances.get(name)
                for name in ("entailment", "neutral", "contradiction")
            },
        }


def fit(found: Mapping[int, Findings], golds: Mapping[int, str], two_way: bool) -> Additive:
    """Logistic regressions, so that the probabilities are calibrated by construction."""
    others = {key: gold for key, gold in golds.items() if gold != "entailment"}
    kinds = Counter(others.values())
    is_three_way = (
        not two_way
        and "not_entailment" not in kinds
        and min(kinds["neutral"], kinds["contradiction"]) >= 5
    )
    weights = _regression(found, golds, "entailment")
    # A veto is judged by the decisions that it would overturn.
    accepted = [
        key for key in golds if sum(row.contribution for row in _weighed(weights, found[key])) > 0
    ]
    fired = Counter(name for key in accepted for name in _vetoes(found[key]))
    right = Counter(name for key in accepted if key in others for name in _vetoes(found[key]))
    precisions = {
        name: (right[name] + _VETO_PRIOR[0]) / (fired[name] + _VETO_PRIOR[1]) for name in VETOES
    }
    return Additive(
        weights,
        _regression(found, others, "contradiction") if is_three_way else None,
        {name: min(0.999, round(p, 3)) for name, p in precisions.items() if p >= _LEAST_PRECISION},
    )


def _regression(
    found: Mapping[int, Findings], golds: Mapping[int, str], label: str
) -> dict[str, float]:
    from toolkit.systems.evidence import regression

    names = sorted({*listed(), *(name for key in golds for name in found[key].features)} - {PRIOR})
    matrix = [[found[key].features.get(name, (0.0,))[0] for name in names] for key in golds]
    expected = [feature(name).expected_weight * (label == "entailment") for name in names]
    weights = regression.fit(matrix, [gold == label for gold in golds.values()], expected)
    return {
        name: round(weight, 4) + 0.0 for name, weight in zip([PRIOR, *names], weights, strict=True)
    }


def _vetoes(findings: Findings) -> Sequence[str]:
    return [name for name in VETOES if name in findings.features] if findings.is_plain else ()


def _weighed(weights: Mapping[str, float], findings: Findings) -> list[Contribution]:
    return [
        Contribution(name, value, weights[name], _on_grid(value * weights[name]), words)
        for name, (value, words, _) in [
            (PRIOR, Finding(1.0, None)),
            *sorted(findings.features.items()),
        ]
        if name in weights
    ]


def _on_grid(number: float) -> float:
    return round(number / _GRAIN) * _GRAIN
