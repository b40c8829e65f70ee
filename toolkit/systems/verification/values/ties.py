"""Whether a source's value is said of the same thing as a claim's."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from math import isclose
from typing import Protocol

from toolkit.lexicon.stems import stem, stems_of
from toolkit.systems.verification.values.comparing import bearing
from toolkit.systems.verification.values.places import Place, are_far, is_of_sort, words_of
from toolkit.systems.verification.values.value import Bearing
from toolkit.systems.verification.values.words import TABLES

_LINKING = frozenset(stems_of(TABLES["linking"]))
# With this many of a clause's words in common, one stray word does not make it another clause.
_CLOSE = 3


class Line(Protocol):
    """A sentence, a table's row or a record's fields, under a heading that may be empty."""

    @property
    def text(self) -> str: ...

    @property
    def heading(self) -> str: ...


@dataclass(frozen=True, eq=False)
class Tie:
    """A value of the source, as seen from one of the claim's."""

    place: Place
    line: Line
    bearing: Bearing
    own: frozenset[str]
    """The claim's words that stand in its clause."""
    held: frozenset[str]
    """The claim's words that hold for it: from its clause, its line or its heading."""
    foreign: frozenset[str]
    """The words that hold for it and that the claim lacks."""
    score: int


def tie(stated: Place, given: Place, line: Line, standing: Mapping[str, Set[str]]) -> Tie:
    """`standing` has, for each word of the claim, the stems that stand for it."""
    words, wider = stated.own | stated.shared, given.own | given.shared | words_of(line.heading)
    held = frozenset(word for word in words if not wider.isdisjoint(standing[word]))
    own = frozenset(word for word in held if not given.own.isdisjoint(standing[word]))
    score = sum((2 if word in stated.own else 1) * (3 if word in own else 2) for word in held)
    is_other_end = given.whole.ends and stated.whole.ends and stated.role != given.role
    # Units are converted only between related values, since the first conversion is slow.
    if is_other_end or (words and not held and stated.value.unit != given.value.unit):
        found = Bearing.NONE
    else:
        found = bearing(stated.value, given.value if stated.role else given.whole)
    # Many numbers lie within a bound, and a bare number may be anything.
    is_near = isclose(stated.value.number, given.value.number, rel_tol=0.25)
    if found == Bearing.INSIDE and not (held if is_near else own and len(held) > 1):
        found = Bearing.NONE
    if stated.value.unit and not given.value.unit:
        is_keyed = line.text.endswith(": ", 0, given.whole.start)
        if found == Bearing.DIFFERS and not (own and is_keyed):
            found = Bearing.NONE
        elif not own:
            found = min(found, Bearing.UNCLEAR)
    return Tie(given, line, found, own, held, wider.difference(*standing.values()), score)


def support(stated: Place, ties: Sequence[Tie]) -> Tie | None:
    """The value of the same thing that the claim's follows from. Ties come best first."""
    alike = _alike(stated, ties)
    best = next((each for each in alike if each.bearing >= Bearing.INSIDE), None)
    # "Up to 100 users" states a limit, which the source's 15 does not show.
    if not best or (best.bearing == Bearing.INSIDE and stated.value.bound.startswith("at ")):
        return None
    words = (stated.own or stated.shared) - _LINKING
    if len(best.held) < 2 and len(best.held & words) * 2 < len(words):
        return None
    for other in alike:
        is_as_close = other.score > best.score or (
            other.score == best.score and other.place.is_field
        )
        if other.bearing < Bearing.UNCLEAR and is_as_close and best.foreign - other.foreign:
            return best if stated.value.kind == "identifier" and other.held <= best.held else None
    return best


def rival(stated: Place, ties: Sequence[Tie]) -> Tie | None:
    """The different value that stands in the very place of the claim's. Ties come best first."""
    alike = _alike(stated, ties)
    differing = (each for each in alike if each.bearing == Bearing.DIFFERS)
    best = next((each for each in differing if not are_far(each.place.value, stated.value)), None)
    if not best or not _is_in_place(stated, best):
        return None
    for other in ties:
        roles = {stated.role, other.place.role}
        if roles == {"from", "to"} and other.line is best.line and not stated.whole.ends:
            continue
        is_as_close = other.score > best.score or (
            other.held >= best.held and other.own >= best.own
        )
        if (
            is_as_close
            and other in alike
            and bearing(other.place.value, best.place.value) < Bearing.UNCLEAR
        ):
            return None
        # Where the source has the claim's value too, it must plainly be another thing's.
        is_anothers = other.score < best.score and other.foreign - best.foreign
        if other.bearing >= Bearing.UNCLEAR and (
            not is_anothers or _telling(other.held - best.held)
        ):
            return None
    return best


def _alike(stated: Place, ties: Sequence[Tie]) -> list[Tie]:
    """The values of the same sort that play the same part in their clauses."""
    of_sort = (each for each in ties if each.bearing or is_of_sort(each.place.value, stated.value))
    return [each for each in of_sort if _has_role(stated, each)]


def _has_role(stated: Place, found: Tie) -> bool:
    roles = {stated.role, found.place.role}
    if found.place.whole.ends and stated.value.side and not stated.role:  # a bound is of one end
        return found.place.role == ("to" if stated.value.side < 0 else "from")
    if len(roles) == 1 or stated.whole.ends or found.place.whole.ends:
        return len(roles) == 1
    # "It is 5" agrees with "it rose to 5", and with "from 5" only if both say when.
    is_dated = any(word.startswith("@") for word in found.own)
    return roles == {"", "to"} or (roles == {"", "from"} and is_dated)


def _is_in_place(stated: Place, found: Tie) -> bool:
    given = found.place
    if stated.is_negated != given.is_negated or (stated.is_reckoned and not given.is_reckoned):
        return False
    if stated.counted and not stated.counted & (found.own if given.counted else found.held):
        return False
    if given.counted and not (stated.counted or stated.value.unit):
        return False
    # Each names something that the other does not, so they may speak of different things.
    if stated.names - found.held and given.names & found.foreign:
        return False
    ours = _telling(stated.own) or _telling(stated.shared)
    missing, close = ours - found.held, len(ours & found.own)
    unsaid = _telling(given.own & found.foreign) - _LINKING - {stem(given.value.per)}
    if given.is_field or not unsaid:
        missing -= _LINKING
    # A word that the claim adds is not one that it puts in the place of another.
    for side, theirs in ((stated.before, given.before), (stated.after, given.after)):
        if close >= _CLOSE and len(missing) == 1 and unsaid.isdisjoint(theirs):
            missing -= set(side[2:])
    # Events recur, so a date or a rank is the same event's only if little else is said of it.
    may_recur = stated.value.kind in ("date", "ordinal") and not given.is_field
    if (
        missing
        or len(unsaid) * (_CLOSE if may_recur else 1) > close
        or len(found.held) < (1 if given.is_field else 2)
    ):
        return False
    if not close:
        return given.is_field and bool(stated.value.unit)
    return close >= _CLOSE or len(_telling(stated.shared) - found.held) <= len(found.held)


def _telling(words: frozenset[str]) -> frozenset[str]:
    """Without the marks of other amounts, which may be wrong as well."""
    return frozenset(word for word in words if not word.startswith("#"))
