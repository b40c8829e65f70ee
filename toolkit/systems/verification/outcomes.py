"""Gives a claim its label, its score and the reason, from all that is known of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from toolkit.result import Row
from toolkit.systems.neural.encoder import CUT_HYPOTHESIS
from toolkit.systems.verification import marking, weighing
from toolkit.systems.verification.grounding import Claim
from toolkit.systems.verification.marking import Mark
from toolkit.systems.verification.weighing import Scale

SUPPORTED, UNCONFIRMED = "supported", "unconfirmed"
CONTRADICTED, NOT_FOUND = "contradicted", "not_found"
# A model calls much of what is beside the point a contradiction.
_MOST_LACKING = 0.5


@dataclass(frozen=True)
class Outcome:
    """`label` and `score` are None if the judge gave no verdict. Only a flagged claim has marks."""

    label: str | None
    score: float | None
    measures: dict[str, float]
    reason: str | None = None
    marks: Sequence[Mark] = ()


def is_settled(claim: Claim) -> bool:
    """Whether no judge's verdict could let a claim pass."""
    is_void = not claim.passage.lines or claim.void_citations
    return bool(is_void or _is_code(claim) or claim.is_foreign or marking.conflicts(claim))


def of(claim: Claim, scale: Scale, *, is_supported_elsewhere: bool = False) -> Outcome:
    """The outcome, by the `decisions` that the claim has been given."""
    if _is_code(claim):
        return _of_code(claim)
    decisions = claim.decisions
    measures = claim.measures | {"barred": float(is_settled(claim) or _is_cut(claim))}
    measures["shown"] = float(bool(claim.shown_by and not decisions))
    if decisions and decisions[0]["label"] is None:
        return Outcome(
            None, None, measures, decisions[0]["rationale"] or "the judge gave no verdict"
        )
    measures |= weighing.of_verdicts(decisions) if decisions else {}
    score = scale.score(measures)
    if score >= scale.threshold and score > 0:
        return Outcome(SUPPORTED, score, measures)
    if claim.is_foreign:
        return Outcome(UNCONFIRMED, score, measures, "it or its source is not in English")
    if _is_cut(claim):
        return Outcome(UNCONFIRMED, score, measures, "it is too long for the model")
    label, marks = _flag(claim, score < scale.flagged_below, is_supported_elsewhere)
    if claim.kind == "doubtful":
        return Outcome(
            UNCONFIRMED, score, measures, "no support was found, but it may be only talk"
        )
    if not marks:
        return Outcome(UNCONFIRMED, score, measures, _doubt(claim))
    reason = "; ".join(dict.fromkeys(mark.reason for mark in marks))
    return Outcome(label, score, measures, reason, sorted(marks, key=lambda mark: mark.start))


def _is_code(claim: Claim) -> bool:
    return claim.sentence.role == "code"


def _of_code(claim: Claim) -> Outcome:
    """No judge reads code, so only a copy of it is support."""
    texts = [claim.sentence.text, *(each.text for each in claim.sources.documents)]
    own, *theirs = ("".join(each.split()) for each in texts)
    if any(own in each for each in theirs):
        return Outcome(SUPPORTED, 1.0, {"barred": 1.0})
    return Outcome(UNCONFIRMED, 0.0, {"barred": 1.0}, "it is not prose, and so is not checked")


def _flag(claim: Claim, is_low: bool, is_supported_elsewhere: bool) -> tuple[str, list[Mark]]:
    if not claim.passage.lines:
        return NOT_FOUND, [marking.whole(claim, "there is no source")]
    if marks := marking.citations(claim, is_supported_elsewhere=is_supported_elsewhere):
        return NOT_FOUND, marks
    if marks := marking.conflicts(claim):
        return CONTRADICTED, marks
    # Only a judge could know another name for a thing.
    is_new = claim.measures["lacking_name"] or claim.measures["lacking_number"]
    if not (is_low or (is_new and not claim.decisions)):
        return UNCONFIRMED, []
    first: Row = claim.decisions[0] if claim.decisions else {}
    is_denied = first.get("label") == "contradiction" and claim.measures["lacking"] <= _MOST_LACKING
    label = CONTRADICTED if is_denied else NOT_FOUND
    if rationale := " ".join((first.get("rationale") or "").split()):
        return label, [marking.whole(claim, rationale)]
    reason = (
        "the judge reads the passage as saying otherwise"
        if is_denied
        else "no passage was found to say this"
    )
    return label, marking.lacking(claim, is_denied=is_denied) or [marking.whole(claim, reason)]


def _doubt(claim: Claim) -> str:
    if any(each.status == "derived" for each in claim.findings):
        return "a figure in it is not in the source, but may be worked out from it"
    if claim.decisions:
        return "the judge is not sure that the passage says this"
    return "no sentence of the source was found to contain it"


def _is_cut(claim: Claim) -> bool:
    return any(each["rationale"] == CUT_HYPOTHESIS for each in claim.decisions)
