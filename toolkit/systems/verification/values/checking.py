"""Checks each value of a claim against the lines of its passage."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import isclose
from typing import Literal, get_args

from toolkit.lexicon.stems import stems_of
from toolkit.systems.verification.values.arithmetic import is_count, is_derived
from toolkit.systems.verification.values.comparing import bearing, follows
from toolkit.systems.verification.values.places import Place, places
from toolkit.systems.verification.values.ties import Line, Tie, rival, support, tie
from toolkit.systems.verification.values.value import Bearing, Value
from toolkit.systems.verification.values.words import TABLES

Status = Literal["conflict", "lacking", "loose", "derived", "met"]  # the worst first
_ALIKE = {word: group for group in map(stems_of, TABLES["alike"]) for word in group}
_OPERANDS = 6


@dataclass(frozen=True)
class Finding:
    """What the source says of a claim's value. The offsets of `given` count in `line.text`."""

    value: Value
    status: Status
    given: Value | None = None
    line: Line | None = None


def check(
    claim: str,
    lines: Sequence[Line],
    elsewhere: Iterable[Value] = (),
    synonyms: Mapping[str, Iterable[str]] | None = None,
) -> list[Finding]:
    """A finding for each value of a claim, in order.

    `elsewhere` has the values of the whole source. They are read only for a value that the lines
    lack. `synonyms` has, for the stem of a claim's word, further stems that stand for it.
    """
    words = {word for place in places(claim) for word in place.own | place.shared}
    standing = {
        word: {word, *_ALIKE.get(word, ()), *(synonyms or {}).get(word, ())} for word in words
    }
    ties = {
        stated: sorted(
            (tie(stated, given, line, standing) for line in lines for given in places(line.text)),
            key=lambda each: (-each.score, -each.bearing),
        )
        for stated in places(claim)
    }
    met = {stated: found for stated in ties if (found := support(stated, ties[stated]))}
    taken = {found.place for found in met.values()}
    findings = [
        _finding(stated, "met", met[stated])
        if stated in met
        else _unmet(stated, ties[stated], taken)
        for stated in ties
    ]
    # A range fares as the worse of its ends.
    findings = [
        min(ends, key=lambda end: get_args(Status).index(end.status))
        for _, ends in groupby(findings, lambda finding: finding.value)
    ]
    findings = [_blamed_once(each, findings[at + 1 :]) for at, each in enumerate(findings)]
    if all(finding.status != "lacking" for finding in findings):
        return findings
    texts = [line.text for line in lines]
    anywhere = [*(given.whole for text in texts for given in places(text)), *elsewhere]
    return [
        replace(each, status=_sought(each.value, claim, texts, anywhere))
        if each.status == "lacking"
        else each
        for each in findings
    ]


def _blamed_once(finding: Finding, later: Sequence[Finding]) -> Finding:
    """In "Route 48 leaves at 7:15" either value may be the wrong one. The first is the subject."""
    for other in later if finding.status == "conflict" else ():
        if other.status == "conflict" and other.line and other.line is not finding.line:
            for given in places(other.line.text):
                if follows(finding.value, given.whole):
                    return Finding(finding.value, "loose", given.whole, other.line)
    return finding


def _sought(value: Value, claim: str, texts: Sequence[str], anywhere: Sequence[Value]) -> Status:
    if is_count(value, claim, texts):
        return "derived"
    for given in sorted(anywhere, key=lambda given: given.unit != value.unit):
        found = bearing(value, given)
        # Some number or other lies within any bound, so only a near one counts.
        is_near = found != Bearing.INSIDE or isclose(value.number, given.number, rel_tol=0.25)
        if found >= Bearing.UNCLEAR and is_near:
            return "loose"
    return "lacking"


def _unmet(stated: Place, ties: Sequence[Tie], taken: set[Place]) -> Finding:
    near = next((each for each in ties if each.bearing >= Bearing.UNCLEAR), None)
    other = rival(stated, ties)
    if (stated.is_reckoned or not (near or other)) and _is_derived(stated, ties):
        return Finding(stated.whole, "derived")
    if other and other.place not in taken:
        return _finding(stated, "conflict", other)
    return _finding(stated, "loose", near) if near else Finding(stated.whole, "lacking")


def _is_derived(stated: Place, ties: Sequence[Tie]) -> bool:
    related = [each for each in ties if each.held and each.place.value.kind != "identifier"]
    # Many a figure is the sum of some two others, so without a word for it the ties must be close.
    if not stated.is_reckoned and not stated.value.per:
        related = [
            each for each in related if len(each.held) > 1 and each.score * 1.5 >= related[0].score
        ]
    operands = [each.place.value for each in related[:_OPERANDS]]
    return is_derived(stated.value, operands, stated.is_reckoned)


def _finding(stated: Place, status: Status, found: Tie) -> Finding:
    return Finding(stated.whole, status, found.place.whole, found.line)
