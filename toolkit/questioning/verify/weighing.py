"""Makes one verdict on a claim of a system's verdicts on its passages, and of its wording."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean

from toolkit.result import Row
from toolkit.systems.definitions import Definition
from toolkit.systems.odds import logit, sigmoid
from toolkit.systems.protocol import Costly

SUPPORTED, CONTRADICTED, NOT_FOUND = "supported", "contradicted", "not_found"
LOG_ODDS, PROBABILITIES = "log_odds", "probabilities"
THRESHOLD = 0.5
WEIGHTS = Path(__file__).with_name("weights.json")
# Each of these fails a claim whatever else is found. A model knows other names for a thing.
VETOES = {
    LOG_ODDS: (
        *("conflict", "objection", "addition"),
        *("lacking_name", "lacking_number", "lacking_phrase"),
    ),
    PROBABILITIES: ("conflict",),
}
_VETOED = -0.05  # the log odds that a veto allows at most
_SUREST = {LOG_ODDS: 4.0, PROBABILITIES: 7.0}
# A model calls much of what is beside the point a contradiction.
_LEAST_RELEVANCE = 0.5


@cache
def shipped() -> dict[str, dict[str, float]]:
    """The weights for each scale of scores."""
    return dict(json.loads(WEIGHTS.read_text(encoding="utf-8")))


def scale_of(system: Definition) -> str | None:
    """What its scores are, if there are weights for that. Any other system is taken at its word."""
    scorer = (system.base or system).system
    if scorer.traits.is_log_odds:
        return LOG_ODDS
    return PROBABILITIES if isinstance(scorer, Costly) and not scorer.traits.is_own else None


def log_odds(weights: Mapping[str, float], vetoes: Sequence[str], measures: Row) -> float:
    """That a claim with these measures is supported."""
    total = sum(weight * measures.get(name, 1.0) for name, weight in weights.items())
    return min(total, _VETOED) if any(measures[name] for name in vetoes) else total


@dataclass(frozen=True)
class Verdict:
    """`measures` are all that went into `score`."""

    label: str | None
    score: float | None
    measures: Row


def weigh(scale: str | None, threshold: float, wording: Row, decisions: Sequence[Row]) -> Verdict:
    """The verdict, given the system's decisions on the passages, the most telling first."""
    labels = [each["label"] for each in decisions]
    if scale is None:
        return _as_said(labels, [each["score"] for each in decisions], wording)
    odds = [_bounded(scale, each["score"]) for each in decisions] or [-_SUREST[scale]]
    is_entailed = "entailment" in labels
    is_proved = any((each["label"], each["basis"]) == ("entailment", "proof") for each in decisions)
    is_refused = not is_entailed and any(each["objection"] for each in decisions[:1])
    measures = wording | {
        "entailed": float(is_entailed),
        "addition": wording["addition"] * (not is_proved),
        "best_verdict": max(odds),
        "mean_verdict": fmean(odds),
        "objection": float(is_refused and not wording["lacking_share"]),
    }
    score = sigmoid(log_odds(shipped()[scale], VETOES[scale], measures))
    if score >= threshold:
        return Verdict(SUPPORTED, score, measures)
    is_denied = labels[:1] == ["contradiction"] and wording["relevance"] >= _LEAST_RELEVANCE
    return Verdict(CONTRADICTED if is_denied or wording["conflict"] else NOT_FOUND, score, measures)


def _as_said(labels: list[str | None], scores: list[float | None], wording: Row) -> Verdict:
    if labels and not any(labels):
        return Verdict(None, None, wording)
    is_supported = "entailment" in labels
    score = max((each for each in scores if each is not None), default=float(is_supported))
    against = CONTRADICTED if "contradiction" in labels else NOT_FOUND
    return Verdict(SUPPORTED if is_supported else against, score, wording)


def _bounded(scale: str, score: float) -> float:
    if scale == PROBABILITIES:
        score = logit(score)
    return max(-_SUREST[scale], min(score, _SUREST[scale]))
