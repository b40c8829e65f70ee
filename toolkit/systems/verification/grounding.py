"""Finds each claim's passage, and all that rules can tell of the claim without a model."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from toolkit.db.recipes import Recipe
from toolkit.db.working import Batch
from toolkit.readers.answers import Answer
from toolkit.result import Row
from toolkit.systems.verification import claims, pronouns, values, wording
from toolkit.systems.verification.claims import Citation, Kind, Placed, Sentence
from toolkit.systems.verification.lines import Line
from toolkit.systems.verification.mapping import Relatives
from toolkit.systems.verification.passages import NO_PASSAGE, Passage, Query
from toolkit.systems.verification.sources import Sources
from toolkit.systems.verification.texts import Texts

RECIPE = Recipe(("verification/relatives", pronouns.STEP), version=1)


@dataclass
class Claim:
    """A sentence that asserts something, or may. `hypothesis` is its text, made to stand alone.

    A claim that cites is held to the cited lines, and `uncited` is the same claim held to all.
    """

    answer: Answer
    sources: Sources
    sentence: Sentence
    kind: Kind
    hypothesis: Placed
    query: Query = field(default_factory=dict)
    passage: Passage = NO_PASSAGE
    words: list[wording.Word] = field(default_factory=list)
    findings: list[values.Finding] = field(default_factory=list)
    measures: dict[str, float] = field(default_factory=dict)
    standings: dict[Line, Row] = field(default_factory=dict)
    decisions: Sequence[Row] = ()
    void_citations: list[Citation] = field(default_factory=list)
    uncited: "Claim | None" = None


def read(texts: Texts, answer: Answer, sources: Sources) -> tuple[list[Claim], list[Sentence]]:
    """An answer's claims, and the sentences that are passed over."""
    sentences = claims.split(answer.text)
    asked = [answer.question] if answer.question else []
    parsed = texts.rows([*(s.text[:1] if s.role == "code" else s.text for s in sentences), *asked])
    question = parsed[-1] if asked else []
    found, passed = [], []
    for sentence, tokens in zip(sentences, parsed, strict=False):
        if (kind := claims.kind_of(sentence, tokens, answer.question)) == "passed_over":
            passed.append(sentence)
        else:
            hypothesis = claims.hypothesis_of(sentence, tokens, answer.question, question)
            found.append(Claim(answer, sources, sentence, kind, hypothesis))
    return found, passed


def ground(batch: Batch, texts: Texts, found: Sequence[Claim]) -> Relatives:
    """Give each claim its passage, its values' findings and its measures."""
    contexts = [
        [
            x.hypothesis.text
            for x in found[max(n - pronouns.REACH, 0) : n + 1]
            if x.answer is claim.answer
        ]
        if pronouns.is_among(claim.hypothesis.text, 1)
        else []
        for n, claim in enumerate(found)
    ]
    for claim, nouns in zip(found, pronouns.antecedents(batch, texts, contexts), strict=True):
        if nouns:
            (tokens,) = texts.rows([claim.hypothesis.text])
            claim.hypothesis = pronouns.resolved(claim.hypothesis, tokens[0], nouns)
    hypotheses = [claim.hypothesis.text for claim in found]
    texts.parse(hypotheses)
    relatives: dict[str, dict[str, str]] = defaultdict(dict)
    for row in batch.select("verification/relatives"):
        relatives[row["lemma"]].setdefault(row["other"], row["relation"])
    for claim, tokens in zip(found, texts.rows(hypotheses), strict=True):
        claim.query = wording.query(claim.hypothesis.text, tokens, relatives)
        cited = {each: claim.sources.cited(each) for each in claim.sentence.citations}
        if among := sorted({place for places in cited.values() for place in places or ()}):
            claim.uncited = replace(claim, standings={})
            _measure(claim.uncited, tokens, None)
        claim.void_citations = [each for each, places in cited.items() if places == []]
        _measure(claim, tokens, among or None)
    return relatives


def _measure(claim: Claim, tokens: Sequence[Row], among: Sequence[int] | None) -> None:
    text, index = claim.hypothesis.text, claim.sources.index
    claim.passage = index.passage(claim.query, among)
    if values.find(text):
        elsewhere = () if among else claim.sources.values
        claim.findings = values.check(text, claim.passage.lines, elsewhere, claim.query)
    claim.words = wording.words(
        claim.hypothesis, tokens, claim.query, claim.findings, index, claim.passage
    )
    claim.measures = wording.measures(text, claim.words, claim.passage)
