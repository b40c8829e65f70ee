"""Finds each claim's passage, and all that rules can tell of the claim without a model."""

from collections import ChainMap, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby

from toolkit.db.working import Batch
from toolkit.parsing import language
from toolkit.readers.answers import Answer
from toolkit.result import Row
from toolkit.systems.verification import claims, labels, pronouns, terms, values, wording
from toolkit.systems.verification.claims import Citation, Kind, Placed, Sentence
from toolkit.systems.verification.lines import Line
from toolkit.systems.verification.mapping import Relatives
from toolkit.systems.verification.passages import NO_PASSAGE, Passage, Query
from toolkit.systems.verification.sources import Sources
from toolkit.systems.verification.texts import Texts

_OFF_TOPIC = 0.5  # the share of a sentence's words that the sources lack


@dataclass
class Claim:
    """A sentence that asserts something, or may. `hypothesis` is its text, made to stand alone.

    `shown_by` is a line that repeats, contains or proves it. `decisions` are a judge's on its
    passages, and `proofs` those of a judge that is asked only for a proof from one line.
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
    shown_by: Line | None = None
    proofs: Sequence[Row] = ()

    @property
    def is_judged(self) -> bool:
        return bool(self.decisions or self.shown_by)

    @cached_property
    def is_foreign(self) -> bool:
        """Whether it is, or the part of its passage that is from the nearest document."""
        nearest = {line.document for line in self.passage.ranked[:1]}
        own = " ".join(line.text for line in self.passage.lines if line.document in nearest)
        return self.kind == "foreign" or language.is_foreign(own)


def read(
    texts: Texts, answers: Sequence[Answer], sources: Sequence[Sources]
) -> list[tuple[list[Claim], list[Sentence]]]:
    """Each answer's claims, and its sentences that are passed over."""
    split = [claims.split(answer.text) for answer in answers]
    prose = [x.text for own in split for x in own if x.role != "code"]
    prose += [answer.question for answer in answers if answer.question]
    tokens = dict(zip(prose, texts.rows(prose), strict=True))
    found = []
    for answer, own, sentences in zip(answers, sources, split, strict=True):
        kinds = [claims.kind_of(x, tokens.get(x.text, ()), answer.question) for x in sentences]
        if not sentences:  # such as a model's reasoning that was cut off before its answer
            sentences, kinds = [claims.whole(answer.text)], ["doubtful"]
        elif set(kinds) == {"passed_over"}:  # code does not pass for want of anything else
            kinds = ["doubtful" if x.role == "code" else "passed_over" for x in sentences]
        asked = answer.question, tokens.get(answer.question or "", ())
        kept = [
            Claim(answer, own, x, kind, claims.hypothesis_of(x, tokens.get(x.text, ()), *asked))
            for x, kind in zip(sentences, kinds, strict=True)
            if kind != "passed_over"
        ]
        passed = [x for x, kind in zip(sentences, kinds, strict=True) if kind == "passed_over"]
        found.append((kept, passed))
    return found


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
        claim.hypothesis = labels.with_label(claim.hypothesis, claim.sentence, claim.sources.index)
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
    for _, grouped in groupby(found, lambda claim: id(claim.answer)):
        own = [claim for claim in grouped if claim.sentence.role != "note"]
        for claim in (own[0], own[-1]) if own[1:] else ():
            if _is_aside(claim, texts):
                claim.kind = "doubtful"
    return relatives


def _is_aside(claim: Claim, texts: Texts) -> bool:
    """Whether an answer's first or last claim is said to the reader, of nothing in the sources."""
    measures, sentence = claim.measures, claim.sentence
    return (
        (claim.kind, sentence.role) == ("claim", "prose")
        and measures["lacking"] >= _OFF_TOPIC
        and not (measures["lacking_name"] or measures["lacking_number"] or sentence.citations)
        and not values.find(sentence.text)
        and claims.is_addressed(*texts.rows([sentence.text]))
    )


def _measure(claim: Claim, tokens: Sequence[Row], among: Sequence[int] | None) -> None:
    text, index = claim.hypothesis.text, claim.sources.index
    claim.passage = index.passage(claim.query, among)
    if values.find(text):
        elsewhere = () if among else claim.sources.values
        claim.findings = values.check(text, claim.passage.lines, elsewhere, claim.query)
    asked: dict[str, list[int]] = {t: [] for t in terms.terms_of(claim.answer.question or "")}
    known = ChainMap(index.postings, asked)
    own = wording.words(claim.hypothesis, tokens, claim.query, claim.findings, known, claim.passage)
    framing = claims.framing(tokens)
    claim.words = [w for w in own if w.in_source or (w.start, w.end) not in framing]
    claim.measures = wording.measures(text, claim.words, claim.passage)
    claim.shown_by = next((x for x in claim.passage.ranked if wording.repeats(text, x)), None)
