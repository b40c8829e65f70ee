"""Checks answers a round at a time: rules first, and then the judge where it has a say."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from toolkit import progress
from toolkit.db import working
from toolkit.db.working import Batch
from toolkit.questioning.asking import Asker
from toolkit.questioning.parses import Parses
from toolkit.questioning.scratch import Trial
from toolkit.readers.answers import Answer, Document
from toolkit.result import Row
from toolkit.systems.verification import grounding, outcomes, structure
from toolkit.systems.verification.grounding import Claim
from toolkit.systems.verification.mapping import Relatives
from toolkit.systems.verification.outcomes import Outcome
from toolkit.systems.verification.restating import restated
from toolkit.systems.verification.results import Checked
from toolkit.systems.verification.sources import Sources
from toolkit.systems.verification.system import RECIPE, Verification

_SURE = 0.95
_ROUND_CHARACTERS = 50_000  # of answers; a round is what a kill can lose


@dataclass
class Checker:
    """A verification with the means to ask its judge."""

    verification: Verification
    asker: Asker
    _sources: dict[tuple[Document, ...], Sources] = field(default_factory=dict)

    def check(self, answers: Sequence[Answer]) -> Iterator[list[Checked]]:
        """Each round's answers with their outcomes. A shared source is read and parsed once."""
        self.asker.scratch.warm(self.asker.parser)
        parses = self.asker.parses = Parses(self.asker.parser)
        awaited = Counter(each.documents for each in answers)
        with progress.stage("Verifying", len(answers), "answers") as advance:
            for some in _rounds(answers, self.verification.most_pairs):
                yield self._round(some)
                awaited -= Counter(each.documents for each in some)
                self._sources = {key: each for key, each in self._sources.items() if key in awaited}
                parses.keep_only(
                    x.words for each in self._sources.values() for x in each.index.lines
                )
                advance(len(some))

    def _round(self, answers: Sequence[Answer]) -> list[Checked]:
        with self._room() as (batch, trial):
            sources = [self._sources.setdefault(x.documents, Sources(x.documents)) for x in answers]
            read = grounding.read(trial, answers, sources)
            claims = [claim for own, _ in read for claim in own]
            relatives = grounding.ground(batch, trial, claims) if claims else {}
        self._judge(claims, relatives)
        # Only where the cited lines fail is it asked whether others would do.
        self._judge([x.uncited for x in claims if x.uncited and not self._passes(x)], relatives)
        return [
            Checked(answer, [(claim, self._outcome(claim)) for claim in own], passed)
            for answer, (own, passed) in zip(answers, read, strict=True)
        ]

    def _judge(self, claims: Sequence[Claim], relatives: Relatives) -> None:
        claims = [claim for claim in claims if not outcomes.is_settled(claim)]
        if self.verification.uses_structure:
            self._examine([x for x in claims if not x.shown_by], relatives)
            self._prove([x for x in claims if not x.shown_by and not outcomes.is_settled(x)])
            return
        for claim, decision in zip(
            claims, self._ask([(x, x.passage.text) for x in claims]), strict=True
        ):
            claim.decisions = [decision]
        unsure = [x for x in claims if self._is_unsure(x) and x.passage.core != x.passage.text]
        for claim, decision in zip(
            unsure, self._ask([(x, x.passage.core) for x in unsure]), strict=True
        ):
            claim.decisions = [*claim.decisions, decision]
        self._examine([x for x in claims if structure.is_telling(x, self._passes(x))], relatives)

    def _examine(self, claims: Sequence[Claim], relatives: Relatives) -> None:
        if couples := [(claim, line) for claim in claims for line in structure.near_lines(claim)]:
            with self._room() as (batch, trial):
                structure.examine(batch, trial, couples, relatives)

    def _prove(self, claims: Sequence[Claim]) -> None:
        couples = [
            (x, line) for x in claims for line, row in x.standings.items() if row["is_provable"]
        ]
        decisions = self._ask([(claim, line.words) for claim, line in couples])
        for (claim, line), decision in zip(couples, decisions, strict=True):
            claim.proofs = [*claim.proofs, decision]
            if (decision["label"], decision["basis"]) == ("entailment", "proof"):
                claim.shown_by = line

    def _ask(self, asked: Sequence[tuple[Claim, str]]) -> list[Row]:
        keys = [(text, restated(claim.hypothesis.text, claim.findings)) for claim, text in asked]
        titles = (f"a claim of {claim.answer.id!r}" for claim, _ in asked)
        pairs = dict(zip(keys, titles, strict=True))
        rows = [
            {"text": text, "hypothesis": h, "pair": title} for (text, h), title in pairs.items()
        ]
        decided = dict(zip(pairs, self.asker.decide(rows) if rows else (), strict=True))
        return [decided[key] for key in keys]

    def _outcome(self, claim: Claim) -> Outcome:
        is_two_way = any(each["p_neutral"] is None for each in claim.decisions)
        is_elsewhere = bool(
            claim.uncited and claim.uncited.is_judged and self._passes(claim.uncited)
        )
        scale = self.verification.scale(is_two_way=is_two_way)
        return outcomes.of(claim, scale, is_supported_elsewhere=is_elsewhere)

    def _is_unsure(self, claim: Claim) -> bool:
        """A model often fails to see in a wide passage what it sees in the few lines that count."""
        (first,) = claim.decisions
        return (
            self.verification.has_model
            and first["p_neutral"] is not None
            and first["score"] < _SURE
        )

    def _passes(self, claim: Claim) -> bool:
        return self._outcome(claim).label == outcomes.SUPPORTED

    @contextmanager
    def _room(self) -> Iterator[tuple[Batch, Trial]]:
        asker = self.asker
        with (
            asker.scratch.trial(asker.parser, asker.added, asker.parses) as trial,
            working.batch(trial.db, RECIPE, {}) as batch,
        ):
            yield batch, trial


def _rounds(answers: Sequence[Answer], most: int) -> Iterator[list[Answer]]:
    """Answers that share their documents come together."""
    together: dict[tuple[Document, ...], list[Answer]] = {}
    for answer in answers:
        together.setdefault(answer.documents, []).append(answer)
    some: list[Answer] = []
    for answer in (answer for own in together.values() for answer in own):
        shared = {id(each.documents): each.documents for each in some}.values()
        size = sum(len(x.text) for x in some) + sum(len(x.text) for own in shared for x in own) / 40
        if len(some) == most or size > _ROUND_CHARACTERS:
            yield some
            some = []
        some.append(answer)
    if some:
        yield some
