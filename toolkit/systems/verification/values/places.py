"""What each value of a sentence or a record is said of."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from toolkit.lexicon.stems import stem
from toolkit.systems.verification.values.finding import find
from toolkit.systems.verification.values.units import QUANTITY
from toolkit.systems.verification.values.value import Value
from toolkit.systems.verification.values.words import EMPTY, TABLES, listed, spellings

_CHANGING = frozenset(map(stem, listed("changing")))
_ROLES = spellings(TABLES["roles"])
_TOKEN = re.compile(r"[^\W_]+|[;,()\u2014|]|[.!?](?= )")
_RECORD = re.compile(r"[^:;]{1,80}: (?:[^;]*; [^:;]{1,80}: |\S+(?: \S+)?$)")
# How many words on each side of a value are taken to be said of it.
_WINDOW = 20


@dataclass(frozen=True, eq=False)
class Place:
    """A value, or one end of a range, with the stems of the words that it belongs to."""

    value: Value
    whole: Value
    """The range that it is an end of, or itself."""
    role: str
    """"from", "to", "by" for the size of a change, "every", or none."""
    before: tuple[str, ...]
    after: tuple[str, ...]
    """The words of its clause or field on each side, nearest first."""
    counted: frozenset[str]
    own: frozenset[str]
    """All the words of its clause or field."""
    shared: frozenset[str]
    """The words of other clauses that hold for it too."""
    names: frozenset[str]
    """Those of its words that may name a thing or a time."""
    is_negated: bool
    is_reckoned: bool
    """Whether its clause says that it may have been worked out."""
    is_field: bool


_Clause = list[str | Value]


@lru_cache(maxsize=4096)
def words_of(text: str) -> frozenset[str]:
    """The stems of a text's telling words, and marks for its values."""
    return frozenset(word for clause in _clauses(text) for word in _marks(clause))


@lru_cache(maxsize=4096)
def places(text: str) -> tuple[Place, ...]:
    """The places of a text's values, in order."""
    clauses, is_record = _clauses(text), bool(_RECORD.match(text))
    capitalized = {stem(word.lower()) for word in _TOKEN.findall(text) if word[0].isupper()}
    names = frozenset(
        word
        for clause in clauses
        for word in _marks(clause)
        if word in capitalized or word[0] == "@"
    )
    found: list[Place] = []
    for number, clause in enumerate(clauses):
        for at, value in enumerate(clause):
            if isinstance(value, str):
                continue
            left, right = clause[max(0, at - _WINDOW) : at], clause[at + 1 : at + _WINDOW]
            before, after = tuple(_marks(left, value)[::-1]), tuple(_marks(right, value))
            shared: list[str] = []
            for other in range(max(0, number - _WINDOW), min(len(clauses), number + _WINDOW)):
                items = clauses[other][: 2 * _WINDOW]
                rivals = [index for index, item in enumerate(items) if is_of_sort(item, value)]
                if not rivals:
                    shared += _marks(items)
                elif not is_record:
                    # A clause takes from another what it leaves out: "A has 5 cars, and B 3".
                    shared += _marks(items[: rivals[0]]) if other < number and not before else []
                    shared += [] if after else _marks(items[rivals[-1] :], value)
            words = [item for item in left + right if isinstance(item, str)]
            role, counted = _role(left, right, value), frozenset(_counted(value))
            place = Place(
                value,
                value,
                role,
                before,
                after,
                counted,
                own=counted.union(before, after),
                shared=frozenset(shared),
                names=names.intersection((*before, *after, *shared)),
                is_negated=not listed("negating").isdisjoint(words),
                is_reckoned=role == "by" or not listed("reckoning").isdisjoint(words),
                is_field=is_record,
            )
            ends = zip(value.ends, ("from", "to"), strict=False)
            found += [replace(place, value=end, role=side) for end, side in ends] or [place]
    return tuple(found)


def _clauses(text: str) -> list[_Clause]:
    clauses: list[_Clause] = [[]]
    start, is_fronted = 0, text.partition(" ")[0].lower() in listed("fronting")
    for value in [*find(text), None]:
        for token in _TOKEN.findall(text[start : value.start if value else None].lower()):
            if token == "," and is_fronted:
                is_fronted = False
            elif token in listed("joining") or not token.isalnum():
                clauses.append([])
            else:
                clauses[-1].append(token)
        if value:
            clauses[-1].append(value)
            start = value.end
    return [clause for clause in clauses if clause]


def _marks(items: _Clause, beside: Value | None = None) -> list[str]:
    """Stems for words, and marks for values, but for those of the sort of `beside`."""
    marks: list[str] = []
    for item in items:
        if isinstance(item, str):
            marks += [] if item in EMPTY else [stem(item)]
            continue
        if not (beside and is_of_sort(item, beside)):
            marks += [
                mark for value in item.ends or (item,) for mark in _marks_of(value, bool(item.ends))
            ]
        marks += _counted(item) if item.per else []
    return marks


def _marks_of(value: Value, is_end: bool) -> list[str]:
    """The mark of a measure opens with "#", and that of a date or a label with "@"."""
    if value.kind == "date":
        parts = value.date._asdict().items()
        return [f"@{name}{part}" for name, part in parts if part is not None]
    if value.kind == "identifier":
        label, _, number = value.text.lower().partition(" ")
        return [stem(label), f"@{number}"] if number else [f"@{value.name}"]
    if value.kind != "amount":
        return [f"@{value.number:g}"]
    may_label = value.name and not value.counted and not is_end
    return [f"{sign}{value.number:g}" for sign in ("#@" if may_label else "#")]


def _counted(value: Value) -> list[str]:
    return _marks([*value.counted.lower().split()])


def is_of_sort(item: str | Value, value: Value) -> bool:
    """Whether two values measure the same, so that a word belongs to one or the other."""
    if isinstance(item, str) or item.kind != value.kind:
        return False
    return QUANTITY.get(item.unit) == QUANTITY.get(value.unit) and not are_far(item, value)


def are_far(one: Value, other: Value) -> bool:
    """Whether two are too far apart to be alternatives, like profit and profit per share."""
    small, large = sorted((abs(one.number), abs(other.number)))
    return large > small * 1e5 > 0


def _role(left: _Clause, right: _Clause, value: Value) -> str:
    last, previous = (
        [item if isinstance(item, str) else "" for item in left[::-1][:2]] + ["", ""]
    )[:2]
    if value.kind != "amount":
        return "to" if last == "by" else _ROLES.get(last, "")
    is_change = stem(previous if last == "of" else last) in _CHANGING
    return (
        "by" if is_change or (right and right[0] in listed("comparing")) else _ROLES.get(last, "")
    )
