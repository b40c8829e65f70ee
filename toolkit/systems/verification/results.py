"""A checked answer as rows: the decision on it, its claims, and the lines that they rest on."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from toolkit.readers.answers import Answer
from toolkit.readers.records import counted
from toolkit.result import Row
from toolkit.systems.verification import terms
from toolkit.systems.verification.claims import Sentence
from toolkit.systems.verification.grounding import Claim
from toolkit.systems.verification.lines import Line
from toolkit.systems.verification.outcomes import SUPPORTED, UNCONFIRMED, Outcome

_MOST_QUOTES = 3


@dataclass(frozen=True)
class Checked:
    """An answer with its claims' outcomes, and the sentences that were passed over."""

    answer: Answer
    claims: Sequence[tuple[Claim, Outcome]]
    passed_over: Sequence[Sentence]

    def decision(self) -> Row:
        """A row of `predictions`. An answer is as good as its weakest claim."""
        labels = Counter(outcome.label for _, outcome in self.claims)
        score = min((x.score for _, x in self.claims if x.score is not None), default=1.0)
        label = "not_entailment" if labels.keys() - {SUPPORTED, None} else "entailment"
        cuts = [each["truncated"] for claim, _ in self.claims for each in claim.decisions]
        row = {"basis": "claims", "rationale": self._reason()}
        row |= {"truncated": any(cuts) if set(cuts) - {None} else None}  # type: ignore[dict-item]
        if labels[None] and label == "entailment":
            return row | dict.fromkeys(("label", "score", "confidence"))
        confidence = score if label == "entailment" else 1 - score
        return row | {"label": label, "score": score, "confidence": confidence}

    def claim_rows(self) -> list[Row]:
        """Rows of `claims`, each with its `spans` and `verdicts`."""
        return [
            _offsets(*claim.sentence.extent)
            | {"hypothesis": claim.hypothesis.text, "label": x.label, "score": x.score}
            | {"reason": x.reason, "quotes": json.dumps(_quotes(claim, x), ensure_ascii=False)}
            | {"measures": json.dumps({name: round(v, 6) for name, v in x.measures.items()})}
            | {
                "spans": [
                    _offsets(m.start, m.end) | {"kind": m.kind, "reason": m.reason} for m in x.marks
                ]
            }
            | {"verdicts": [*claim.decisions, *claim.proofs]}
            for claim, x in self.claims
        ]

    def passed_rows(self) -> list[Row]:
        """The parts that were not checked."""
        return [_offsets(*x.extent) | {"is_code": x.role == "code"} for x in self.passed_over]

    def _reason(self) -> str:
        failed = [(claim, x) for claim, x in self.claims if x.label != SUPPORTED]
        passed = f" Passed over: {counted(len(self.passed_over), 'sentence')}." * bool(
            self.passed_over
        )
        if not self.claims:
            return f"The answer asserts nothing.{passed}"
        if not failed:
            return f"Supported: {len(self.claims)} of {counted(len(self.claims), 'claim')}.{passed}"
        claim, worst = min(failed, key=lambda x: (x[1].label == UNCONFIRMED, x[1].score or 0))
        return (
            f"Not supported: {len(failed)} of {counted(len(self.claims), 'claim')}. "
            f"“{claim.sentence.text}” is {(worst.label or 'unjudged').replace('_', ' ')}: "
            f"{(worst.reason or '').rstrip('.')}.{passed}"
        )


def _quotes(claim: Claim, outcome: Outcome) -> list[Row]:
    """The line that shows or gainsays it; or else those that together have most of its words."""
    lines = [mark.line for mark in outcome.marks if mark.line] or [*filter(None, [claim.shown_by])]
    left = dict(claim.query)
    for line in () if lines else claim.passage.ranked[:_MOST_QUOTES]:
        if held := [term for term, others in left.items() if not line.terms.isdisjoint(others)]:
            lines.append(line)
            left = {term: others for term, others in left.items() if term not in held}
    if not lines and outcome.label == SUPPORTED:  # by a judge that needed no shared word
        lines = list(claim.passage.lines)
    return [_quote(claim, outcome, x) for x in dict.fromkeys(claim.passage.lines) if x in lines]


def _quote(claim: Claim, outcome: Outcome, line: Line) -> Row:
    wanted = {term for others in claim.query.values() for term in others}
    heading = f"{line.heading}: " if line.heading and not line.heading.endswith(line.words) else ""
    text = heading + line.text
    rivals = (mark.rival for mark in outcome.marks if mark.rival and mark.line == line)
    return {
        "documents": [claim.sources.name_of(line)],
        "text": text,
        "matches": [x.span() for x in terms.WORD.finditer(text) if terms.term(x[0]) in wanted],
        "conflicts": [(start + len(heading), end + len(heading)) for start, end in rivals],
    }


def _offsets(start: int, end: int) -> Row:
    return {"start_offset": start, "end_offset": end}
