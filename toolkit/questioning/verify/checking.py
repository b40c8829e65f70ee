"""Checks answers a round at a time, and turns them into rows to store."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from toolkit import progress
from toolkit.questioning.asking import Asker
from toolkit.questioning.parses import Parses
from toolkit.questioning.verify import grounding, marking, weighing
from toolkit.questioning.verify.grounding import Claim
from toolkit.readers.answers import Answer, Source
from toolkit.result import Row

Tables = dict[str, list[Row]]

_ROUND_CHARACTERS = 150_000  # of sources and answers together
_ROUND_ANSWERS = 100
_ANSWER_WEIGHT = 3  # for the passages that an answer brings
_PAIRS_AT_ONCE = 1000
# The sentences that support a claim together tell most, and then the best one alone.
_WIDTHS = (2, 1, 3)


@dataclass(frozen=True)
class Checker:
    """A system, and the score below which a claim is unsupported."""

    asker: Asker
    parses: Parses
    threshold: float

    def check(self, answers: Sequence[Answer]) -> Iterator[tuple[list[Answer], Tables]]:
        """Each round's answers with their rows, by stored table."""
        self.asker.scratch.warm(self.asker.parser)
        awaited = Counter(text for each in answers for _, text in each.source.documents)
        with progress.stage("Verifying", len(answers), "answers") as advance:
            for some in _rounds(answers):
                yield some, self._round(some)
                awaited -= Counter(text for each in some for _, text in each.source.documents)
                self.parses.keep_only(awaited)
                advance(len(some))

    def _round(self, answers: Sequence[Answer]) -> Tables:
        asker = self.asker
        with asker.scratch.trial(asker.parser, asker.added, self.parses) as trial:
            claims = grounding.ground(trial, self.parses, answers)
        passages = [self._passages(claim) for claim in claims]
        asked = {
            (text, claim.hypothesis): f"a claim of the answer {claim.answer.id}"
            for claim, own in zip(claims, passages, strict=True)
            for text in own
        }
        pairs = [
            {"text": t, "hypothesis": h, "task": None, "pair": n} for (t, h), n in asked.items()
        ]
        decided = {
            (row["text"], row["hypothesis"]): row
            for start in range(0, len(pairs), _PAIRS_AT_ONCE)
            for row in asker.decide(pairs[start : start + _PAIRS_AT_ONCE])
        }
        tables: Tables = {"claims": [], "claim_verdicts": [], "unsupported_spans": []}
        for claim, own in zip(claims, passages, strict=True):
            decisions = [decided[text, claim.hypothesis] | {"parts": own[text]} for text in own]
            for name, rows in self._rows(claim, decisions).items():
                tables[name] += [row | {"answer_id": claim.answer.id} for row in rows]
        return tables

    def _passages(self, claim: Claim) -> dict[str, list[Row]]:
        found = [claim.passages[width] for width in _WIDTHS if width in claim.passages]
        return {self.parses.joined([row["text"] for row in own]): own for own in found}

    def _rows(self, claim: Claim, decisions: list[Row]) -> Tables:
        scale, sentence = weighing.scale_of(self.asker.system), claim.sentence
        verdict = weighing.weigh(scale, self.threshold, claim.measures, decisions)
        telling = "entailment" if verdict.label == weighing.SUPPORTED else "contradiction"
        fitting = [each for each in decisions if each["label"] == telling]
        is_measured = scale is not None and verdict.label != weighing.SUPPORTED
        shown = next(iter(decisions if is_measured else fitting or decisions), None)
        is_marked = verdict.label not in (weighing.SUPPORTED, None)
        marks = (
            marking.marks(sentence.text, claim.words, shown, verdict.score or 0)
            if is_marked
            else []
        )
        place = _offsets(*sentence.extent)
        row = {"hypothesis": claim.hypothesis, "label": verdict.label, "score": verdict.score}
        row["measures"] = json.dumps({k: round(v, 6) for k, v in verdict.measures.items()})
        kept = ("text_id", "hypothesis_id", "label", "score", "rationale")
        return {
            "claims": [place | row | _passage(shown)],
            "claim_verdicts": [
                {"start_offset": place["start_offset"]} | {name: each[name] for name in kept}
                for each in decisions
            ],
            "unsupported_spans": [
                _offsets(*sentence.span(m.start, m.end)) | {"kind": m.kind, "reason": m.reason}
                for m in marks
            ],
        }


def _rounds(answers: Sequence[Answer]) -> Iterator[list[Answer]]:
    """Answers that share a source come together."""
    by_source: dict[Source, list[Answer]] = {}
    for answer in answers:
        by_source.setdefault(answer.source, []).append(answer)
    some: list[Answer] = []
    size = 0
    for source, own in by_source.items():
        for answer in own:
            is_full = size > _ROUND_CHARACTERS and (answer is own[0] or size > source.size * 2)
            if is_full or len(some) == _ROUND_ANSWERS:
                yield some
                some, size = [], 0
            size += source.size * (not some or answer is own[0]) + len(answer.text) * _ANSWER_WEIGHT
            some.append(answer)
    if some:
        yield some


def _offsets(start: int, end: int) -> Row:
    return {"start_offset": start, "end_offset": end}


def _passage(decision: Row | None) -> Row:
    parts: list[Row] = decision["parts"] if decision else []
    starts, ends, before = [], [], 0
    for part in parts:
        starts += [before + start for start, _ in part["matches"]]
        ends += [before + end for _, end in part["matches"]]
        before += len(part["text"]) + 1
    return {
        "passage": decision and decision["text"],
        "documents": list(dict.fromkeys(part["document"] for part in parts)),
        "match_starts": starts,
        "match_ends": ends,
    }
