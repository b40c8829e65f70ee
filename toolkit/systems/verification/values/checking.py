"""Checks each value of a claim against the lines of its passage."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal, Protocol

from toolkit.systems.verification.values.arithmetic import is_derived
from toolkit.systems.verification.values.comparing import Bearing, bearing
from toolkit.systems.verification.values.places import Place, places, words_of
from toolkit.systems.verification.values.value import Value

Status = Literal["conflict", "lacking", "loose", "derived", "met"]
_WORST_FIRST = ("conflict", "lacking", "loose", "derived", "met")
_OPERANDS = 6


class Line(Protocol):
    """A sentence, a table's row or a record's fields, under a heading that may be empty."""

    @property
    def text(self) -> str: ...

    @property
    def heading(self) -> str: ...


@dataclass(frozen=True)
class Finding:
    """What the source says of a claim's value. The offsets of `given` count in `line.text`."""

    value: Value
    status: Status
    given: Value | None = None
    line: Line | None = None


@dataclass(frozen=True)
class _Candidate:
    """A value of the source, as seen from one of the claim's."""

    place: Place
    line: Line
    bearing: Bearing
    own: frozenset[str]
    """The claim's words that stand in its clause."""
    tied: frozenset[str]
    """The claim's words that hold for it."""
    foreign: frozenset[str]
    """The words of its clause that the claim lacks."""
    score: float


def check(
    claim: str,
    lines: Sequence[Line],
    elsewhere: Iterable[Value] = (),
    synonyms: Mapping[str, Collection[str]] | None = None,
) -> list[Finding]:
    """A finding for each value of a claim."""
    elsewhere = tuple(elsewhere)
    stated = places(claim)
    standing = {word: {word, *(synonyms or {}).get(word, ())} for word in words_of(claim)}
    sources = [
        (line, place, words_of(line.heading)) for line in lines for place in places(line.text)
    ]
    candidates = {
        place: [_candidate(place, *source, standing) for source in sources] for place in stated
    }
    met = {place: found for place in stated if (found := _met(place, candidates[place]))}
    taken = {found.place for found in met.values()}
    findings = []
    for place in stated:
        if found := met.get(place):
            findings.append(Finding(place.whole, "met", found.place.whole, found.line))
        else:
            findings.append(_unmet(place, candidates[place], taken, lines, elsewhere))
    return [
        min(ends, key=lambda end: _WORST_FIRST.index(end.status))
        for _, ends in groupby(findings, lambda finding: finding.value)
    ]


def _candidate(
    stated: Place, line: Line, place: Place, heading: frozenset[str], standing: dict[str, set[str]]
) -> _Candidate:
    words = stated.own | stated.shared
    theirs = place.own
    wider = theirs | place.shared | heading
    own = frozenset(word for word in words if not theirs.isdisjoint(standing.get(word, (word,))))
    tied = frozenset(word for word in words if not wider.isdisjoint(standing.get(word, (word,))))
    ours = stated.own
    score = sum((2 if word in ours else 1) * (1.5 if word in own else 1) for word in tied)
    foreign = theirs.difference(*standing.values())
    relation = bearing(stated.value, place.value)
    if (
        relation <= Bearing.DIFFERS
        and (place.whole.ends or stated.whole.ends)
        and not (place.whole.ends and stated.whole.ends)
    ):
        if not stated.role and bearing(stated.whole, place.whole) >= Bearing.UNCLEAR:
            relation = Bearing.UNCLEAR
    return _Candidate(place, line, relation, own, tied, foreign, score)


def _fits(stated: Place, given: Place) -> bool:
    """Whether two values play one part in their clauses."""
    if stated.role == given.role:
        return True
    if stated.whole.ends or given.whole.ends:
        return False
    return {stated.role, given.role} == {"", "to"}


def _met(stated: Place, candidates: list[_Candidate]) -> _Candidate | None:
    fitting = [found for found in candidates if _fits(stated, found.place)]
    best = max(
        (found for found in fitting if found.bearing >= Bearing.INSIDE),
        key=lambda found: (found.score, found.bearing),
        default=None,
    )
    if not best or (best.bearing == Bearing.INSIDE and stated.value.bound.startswith("at ")):
        return None
    words = stated.own or stated.shared
    if len(best.tied) < 3 and len(best.tied & words) * 2 < len(words):
        return None
    for found in fitting:
        if (
            found.bearing == Bearing.DIFFERS
            and stated.value.kind != "identifier"
            and (found.score > best.score or (found.score == best.score and found.place.is_field))
        ):
            return None
    return best


def _unmet(
    stated: Place,
    candidates: list[_Candidate],
    taken: set[Place],
    lines: Sequence[Line],
    elsewhere: Sequence[Value],
) -> Finding:
    candidates = sorted(candidates, key=lambda found: -found.score)
    near = [found for found in candidates if found.bearing >= Bearing.UNCLEAR]
    related = [
        found for found in candidates if found.tied and found.place.value.kind != "identifier"
    ]
    if not stated.is_reckoned and stated.value.unit != "percent" and not stated.value.per:
        related = [found for found in related if found.score * 1.5 >= related[0].score]
    if (stated.is_reckoned or not near) and is_derived(
        stated.value, [found.place.value for found in related[:_OPERANDS]]
    ):
        return Finding(stated.whole, "derived")
    rivals = [
        found
        for found in candidates
        if found.bearing == Bearing.DIFFERS
        and _fits(stated, found.place)
        and found.place not in taken
    ]
    if rivals and _stands_in_place(stated, rivals[0], rivals[1:], near):
        return Finding(stated.whole, "conflict", rivals[0].place.whole, rivals[0].line)
    if near:
        return Finding(stated.whole, "loose", near[0].place.whole, near[0].line)
    if any(bearing(stated.value, given) >= Bearing.UNCLEAR for given in elsewhere):
        return Finding(stated.whole, "loose")
    return Finding(stated.whole, "lacking")


def _stands_in_place(
    stated: Place, rival: _Candidate, others: list[_Candidate], near: list[_Candidate]
) -> bool:
    given = rival.place
    if stated.is_negated != given.is_negated or (stated.is_reckoned and not given.is_reckoned):
        return False
    if any(
        other.score == rival.score and bearing(other.place.value, given.value) == Bearing.DIFFERS
        for other in others
    ):
        return False
    if stated.counted and not stated.counted & rival.own:
        return False
    missing = {word for word in stated.own - rival.tied if word[0] != "#"}
    if missing or len(rival.tied) < 2 or not rival.own:
        return False
    for found in near:
        if {stated.role, found.place.role} == {"from", "to"} and found.line is rival.line:
            continue
        if (
            found.score >= rival.score
            or any(word[0] != "#" for word in found.tied - rival.tied)
            or not found.foreign
        ):
            return False
    return True
