"""The model: log odds that are a sum of weighted features, unless edits or a veto decide."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from toolkit.result import Row
from toolkit.systems.evidence.features import feature, listed
from toolkit.systems.evidence.findings import Finding, Findings
from toolkit.systems.odds import logit, sigmoid

PRIOR = "prior"

# In a plain pair, each of these findings rules entailment out.
VETOES = (
    *("argument_swapped", "argument_circumstance", "argument_other_clause", "argument_taken"),
    *("argument_absent", "cut_before_verb", "modifier_opposite"),
    *("under_condition", "under_alternative", "under_modal", "under_hedge", "under_belief"),
    *("under_report", "under_denial", "under_future", "under_question"),
    *("under_ending", "under_past", "under_exception"),
    *("failed_negation", "failed_antonym", "failed_numeric", "failed_superlative"),
    *("stronger_quantifier", "dropped_privative", "adds_to_text", "replaced_noun"),
    "different_name",
)
# Other words may make up for a link that the text lacks, so these need a hypothesis that has none.
_MISSING_LINKS = ("argument_taken", "argument_absent", "argument_other_clause")
# In a proof, each edit is safe by a rule of logic.
PROOFS = ("same_words", "proved", "proved_downward", "proved_by_roles")
# Safe edits settle a pair, unless the features doubt that the text asserts it or was parsed aright.
SAFE = (*PROOFS, "proved_nearly")
_DOUBTS = ("under_", "cut_before_verb", "failed_superlative")
# So does an unsafe edit, though it does not prove that the hypothesis fails to follow.
BREAKS = (
    *("edit_opposite", "edit_sister", "edit_number", "edit_name", "edit_pronoun", "edit_negation"),
    *("edit_qualified", "edit_tense", "edit_down", "edit_flat", "edit_narrowed", "edit_added"),
    *("edit_degree", "edit_unrelated"),
)
# Each starts as if it had been right this often in this many cases; training can withdraw it.
_PRIOR_RECORD = (9, 10)
_PRIOR_RECORDS = {
    **{"same_words": (99, 100), "proved": (19, 20)},
    **{"proved_nearly": (8, 10), "edit_unrelated": (16, 20)},
}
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
    proof_precision: Mapping[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for weights in filter(None, (self.entailment, self.contradiction)):
            if PRIOR not in weights or not all(map(math.isfinite, weights.values())):
                raise ValueError("the weights lack a prior, or are not finite")
        precisions = [*self.veto_precision.values(), *self.proof_precision.values()]
        if not self.entailment or not all(0.5 <= p < 1 for p in precisions):
            raise ValueError("there are no weights, or a precision is out of range")

    def explain(self, findings: Findings) -> list[Contribution]:
        """The contributions to the log odds of entailment, which sum to the score."""
        findings = self._known(findings)
        if (name := settling(findings)) in self.proof_precision:
            odds = _on_grid(logit(self.proof_precision[name]))
            is_broken, words = name in BREAKS, findings.features[name].words
            return [Contribution(name, 1, None, -odds if is_broken else odds, words, is_broken)]
        rows = _weighed(self.entailment, findings)
        fired = [name for name in _vetoes(findings) if name in self.veto_precision]
        if fired:
            name = max(fired, key=self.veto_precision.__getitem__)
            ceiling = -logit(self.veto_precision[name])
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
        is_vetoed, last = rows[-1].is_veto, rows[-1].feature
        basis = "veto" if is_vetoed else "features"
        if last in self.proof_precision:
            basis = "proof" if last in PROOFS else "edits"
        label = max(
            (each for each in chances if not (is_vetoed and each == "entailment")),
            key=chances.__getitem__,
        )
        return {
            "label": label,
            "score": score,
            "confidence": chances[label],
            "basis": basis,
            **{
                f"p_{name}": chances.get(name)
                for name in ("entailment", "neutral", "contradiction")
            },
        }

    def _known(self, findings: Findings) -> Findings:
        """Without the features that are newer than the model, so that it decides as trained."""
        known = {*self.entailment, *SAFE, *BREAKS}
        return replace(
            findings, features={n: f for n, f in findings.features.items() if n in known}
        )


def fit(found: Mapping[int, Findings], golds: Mapping[int, str], two_way: bool) -> Additive:
    """Logistic regressions, so that the probabilities are calibrated by construction."""
    others = {key: gold for key, gold in golds.items() if gold != "entailment"}
    kinds = Counter(others.values())
    is_three_way = (
        not two_way
        and "not_entailment" not in kinds
        and min(kinds["neutral"], kinds["contradiction"]) >= 5
    )
    settled = [(settling(found[key]), key in others) for key in golds]
    proofs = _precisions(
        (*SAFE, *BREAKS), [(name, is_other == (name in BREAKS)) for name, is_other in settled]
    )
    weights = _regression(found, golds, "entailment")
    # A veto is judged by the decisions that it would overturn.
    overturned = [
        (name, key in others)
        for key in golds
        if settling(found[key]) not in proofs
        and sum(row.contribution for row in _weighed(weights, found[key])) > 0
        for name in _vetoes(found[key])
    ]
    return Additive(
        weights,
        _regression(found, others, "contradiction") if is_three_way else None,
        _precisions(VETOES, overturned),
        proofs,
    )


def settling(findings: Findings) -> str:
    """The name of the finding by which the pair's edits decide it; empty if they do not."""
    is_doubted = any(name.startswith(_DOUBTS) for name in findings.features)
    names = (*(SAFE[:1] if is_doubted else SAFE), *BREAKS)
    return next((name for name in names if name in findings.features), "")


def _precisions(names: Sequence[str], record: Sequence[tuple[str, bool]]) -> dict[str, float]:
    """How often each was right, but for those that were too often wrong."""
    counts, found = Counter(record), {}
    for name in names:
        right, cases = _PRIOR_RECORDS.get(name, _PRIOR_RECORD)
        share = (right + counts[name, True]) / (cases + counts[name, True] + counts[name, False])
        if share >= _LEAST_PRECISION:
            found[name] = min(0.999, round(share, 3))
    return found


def _regression(
    found: Mapping[int, Findings], golds: Mapping[int, str], label: str
) -> dict[str, float]:
    from toolkit.systems.evidence import regression

    seen = {*listed(), *(name for key in golds for name in found[key].features)}
    names = sorted(seen - {PRIOR, *SAFE, *(BREAKS if label == "entailment" else ())})
    matrix = [[found[key].features.get(name, (0.0,))[0] for name in names] for key in golds]
    expected = [feature(name).expected_weight * (label == "entailment") for name in names]
    weights = regression.fit(matrix, [gold == label for gold in golds.values()], expected)
    return {
        name: round(weight, 4) + 0.0 for name, weight in zip([PRIOR, *names], weights, strict=True)
    }


def _vetoes(findings: Findings) -> Sequence[str]:
    fired = [name for name in VETOES if findings.is_plain and name in findings.features]
    return [name for name in fired if findings.has_every_word or name not in _MISSING_LINKS]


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
