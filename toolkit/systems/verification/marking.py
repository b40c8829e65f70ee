"""Picks the words of a flagged claim that are to blame, and says why."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from toolkit.systems.verification import booleans, terms
from toolkit.systems.verification.grounding import Claim
from toolkit.systems.verification.lines import Line
from toolkit.systems.verification.wording import Word

_DECAY = 0.6  # of a neighbour's weight, with each word between
_BAR = 0.3  # how much of a new word's neighbourhood must be new too
_MOSTLY_NEW = 0.3  # a claim with so much that is new, in several places, is marked whole
_MOST_NAMED = 3
_ALIKE = 0.85  # the share of two names' letters that agree
_OPENING = re.compile(r"(?<= )(?:[a-z]+ ){1,4}\Z")


class Mark(NamedTuple):
    """A stretch of an answer. One that is in conflict has the `line` and its words that say so."""

    start: int
    end: int
    kind: str
    reason: str
    line: Line | None = None
    rival: tuple[int, int] | None = None


def conflicts(claim: Claim) -> list[Mark]:
    """Where a line has another value, a negation, an opposite or the roles reversed."""
    found = [
        _placed(
            claim,
            x.value.start,
            x.value.end,
            "number",
            f"the source says {x.given.text}, not {x.value.text}",
        )._replace(line=x.line, rival=(x.given.start, x.given.end))
        for x in claim.findings
        if x.status == "conflict" and x.given and isinstance(x.line, Line)
    ]
    if found or claim.shown_by:
        return found
    if no := booleans.denial(claim.hypothesis.text, claim.passage.ranked):
        reason = f"the source says “{no.line.text[slice(*no.field)]}”"
        return [
            _placed(claim, *no.words, "negation", reason)._replace(line=no.line, rival=no.field)
        ]
    for line, row in claim.standings.items():
        if row["kind"]:
            mark = _placed(
                claim, row["start_offset"], row["end_offset"], row["kind"], row["reason"]
            )
            before = len(line.text) - len(line.words)
            return [
                mark._replace(
                    line=line, rival=(before + row["line_start"], before + row["line_end"])
                )
            ]
    return []


def citations(claim: Claim, *, is_supported_elsewhere: bool) -> list[Mark]:
    """The citations of sources that were not given, or else all, if another source is the one."""
    if claim.void_citations:
        return [
            Mark(*x.extent, "citation", "it cites a source that was not given")
            for x in claim.void_citations
        ]
    if not (claim.uncited and is_supported_elsewhere):
        return []
    line = claim.uncited.passage.ranked[0]
    right = claim.sources.name_of(line) if line.number is None else f"passage {line.number}"
    reason = f"the support is in {right}, and not in what it cites"
    return [Mark(*each.extent, "citation", reason) for each in claim.sentence.citations]


def lacking(claim: Claim, *, is_denied: bool) -> list[Mark]:
    """The names, values and phrases that the source lacks, or else that its best lines do."""
    if runs := _runs(claim.words, [not word.in_source for word in claim.words]):
        if len(runs) > 1 and claim.measures["lacking"] >= _MOSTLY_NEW and _are_plain(runs):
            new = _lacking(claim, [word for run in runs for word in run])
            return [whole(claim, new.reason)._replace(kind=new.kind)]
        return [_lacking(claim, run) for run in runs]
    is_odd = [word.in_best_lines < 1 and word.kind != "word" for word in claim.words]
    if not any(is_odd):
        is_odd = [not word.in_best_lines for word in claim.words]
    reason = "the source has {}, but was not found to say this of it"
    if is_denied:
        reason = "the judge reads the passage as saying otherwise"
    return [
        _placed(
            claim, run[0].start, run[-1].end, _kind(run), reason.format(_listed(claim, run, "and"))
        )
        for run in _runs(claim.words, is_odd)
        if is_denied or all(word.in_source == 1 and word.kind != "number" for word in run)
    ]


def whole(claim: Claim, reason: str) -> Mark:
    """For a claim of which no part is singled out."""
    return Mark(*claim.sentence.span(0, len(claim.sentence.text)), "claim", reason)


def _runs(words: Sequence[Word], is_new: Sequence[bool]) -> list[list[Word]]:
    """The new words to blame, by phrase.

    A new word among the source's is often a paraphrase, and one among other new words seldom.
    """
    places = range(len(words))
    shares = [
        sum(_DECAY ** abs(at - n) for n in places if is_new[n])
        / sum(_DECAY ** abs(at - n) for n in places)
        for at in places
    ]
    new = [n for n in places if is_new[n]]
    blamed = [n for n in new if words[n].kind != "word" or shares[n] > _BAR]
    runs: list[list[Word]] = []
    for before, place in zip(
        [None, *blamed], blamed or sorted(new, key=shares.__getitem__)[-1:], strict=False
    ):
        is_apart = before is None or (
            place - before > 1 and "word" not in (words[before].kind, words[place].kind)
        )
        if (
            before is not None
            and not is_apart
            and all(s > _BAR for s in shares[before + 1 : place])
        ):
            runs[-1].append(words[place])
        else:
            runs.append([words[place]])
    return runs


def _are_plain(runs: Sequence[Sequence[Word]]) -> bool:
    """Whether more is new than names and values, each of which is a fault of its own."""
    return any(word.kind == "word" for run in runs for word in run)


def _lacking(claim: Claim, run: Sequence[Word]) -> Mark:
    text, start = claim.hypothesis.text, run[0].start
    if _kind(run) == "detail" and len(run) > 1:  # a phrase comes with its "after a"
        before = max((word.end for word in claim.words if word.end <= start), default=0)
        opening = _OPENING.search(text, before, start)
        start = opening.start() if opening and not terms.terms_of(opening[0]) else start
    where = "no passage mentions" if claim.uncited is None else "what it cites does not mention"
    reason = f"{where} {_listed(claim, run, 'or')}"
    own = (text[w.start : w.end] for w in run)
    names = [x for x in terms.WORD.findall(" ".join(own)) if x[0].isupper()]
    theirs = [each for each in terms.WORD.findall(claim.passage.text) if each[0].isupper()]
    if alike := [each for name in names for each in get_close_matches(name, theirs, 1, _ALIKE)]:
        reason += f" (the source has a similar word, {alike[0]})"
    return _placed(claim, start, run[-1].end, _kind(run), reason)


def _kind(run: Sequence[Word]) -> str:
    return next((kind for kind in ("number", "name") if any(w.kind == kind for w in run)), "detail")


def _placed(claim: Claim, start: int, end: int, kind: str, reason: str) -> Mark:
    """A mark on a part of the hypothesis, or on the claim if the question lent those words."""
    first, last = claim.sentence.extent
    own = [p for p in claim.hypothesis.places[start:end] if p and first <= p[0] < last]
    return (
        Mark(min(own)[0], max(own)[1], kind, reason)
        if own
        else whole(claim, reason)._replace(kind=kind)
    )


def _listed(claim: Claim, run: Sequence[Word], conjunction: str) -> str:
    """The words, with neighbours as one phrase. Names and numbers need no quotes."""
    text = claim.hypothesis.text
    shown = [
        ("“{}”" if any(w.kind == "word" for w in own) else "{}").format(
            text[own[0].start : own[-1].end]
        )
        for own in _phrases(text, run)
    ]
    *others, last = dict.fromkeys(shown)
    if len(others) > _MOST_NAMED:
        others, last = others[:_MOST_NAMED], f"{len(others) + 1 - _MOST_NAMED} more"
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def _phrases(text: str, run: Sequence[Word]) -> Iterator[list[Word]]:
    phrase = [run[0]]
    for word in run[1:]:
        if text[phrase[-1].end : word.start] not in ("", " ", "-"):
            yield phrase
            phrase = []
        phrase.append(word)
    yield phrase
