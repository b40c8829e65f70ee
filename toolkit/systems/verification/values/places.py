"""What each value of a sentence or a record is said of."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from toolkit.lexicon.stems import stem
from toolkit.systems.verification.values.finding import find
from toolkit.systems.verification.values.units import QUANTITY
from toolkit.systems.verification.values.value import Value
from toolkit.systems.verification.values.words import EMPTY, JOINING, TABLES

_CHANGING, _RECKONING = (
    frozenset(map(stem, TABLES[name].split())) for name in ("changing", "reckoning")
)
_COMPARING = frozenset(TABLES["comparing"].split())
_TOKEN = re.compile(r"[^\W_]+|[;,()\u2014|]|[.!?](?= )")
_RECORD = re.compile(r"[^:;]{1,80}: [^;]*; [^:;]{1,80}: ")
_NEGATION = frozenset(("not", "no", "never", "cannot", "t", "without", "unless", "except"))
_ROLES = {"from": "from", "since": "from", "to": "to", "until": "to", "till": "to", "by": "by", "every": "every"}  # fmt: skip
# How many words on each side of a value are taken to be said of it.
_WINDOW = 12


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
    """The words of its own clause or field, nearest first."""
    shared: frozenset[str]
    """The words of other clauses that hold for it too."""
    counted: frozenset[str]
    is_negated: bool
    is_reckoned: bool
    is_field: bool

    @property
    def own(self) -> frozenset[str]:
        """The words of its own clause or field."""
        return frozenset(self.before + self.after) | self.counted


@dataclass
class _Clause:
    items: list[str | Value] = field(default_factory=list)
    is_cut_off: bool = False


def words_of(text: str) -> frozenset[str]:
    """The stems of a text's telling words, and marks for its values."""
    return frozenset(word for clause in _clauses(text) for word in _marks(clause.items))


@lru_cache(maxsize=4096)
def places(text: str) -> tuple[Place, ...]:
    """The places of a text's values, in order."""
    clauses, is_record = _clauses(text), bool(_RECORD.match(text))
    found: list[Place] = []
    for number, clause in enumerate(clauses):
        for position, value in enumerate(clause.items):
            if isinstance(value, str):
                continue
            left, right = (
                clause.items[max(0, position - 2 * _WINDOW) : position],
                clause.items[position + 1 : position + 2 * _WINDOW],
            )
            before, after = _marks(left, value)[::-1][:_WINDOW], _marks(right, value)[:_WINDOW]
            shared: set[str] = set()
            for other_number in range(
                max(0, number - _WINDOW), min(len(clauses), number + _WINDOW)
            ):
                other = clauses[other_number].items[: 4 * _WINDOW]
                rivals = [at for at, item in enumerate(other) if _is_rival(item, value)]
                if not rivals:
                    shared.update(_marks(other))
                elif not is_record and other_number < number:
                    # A clause takes from an earlier one what it leaves out: "A has 5 cars, and B 3".
                    shared.update(() if before else _marks(other[: rivals[0]]))
                    shared.update(() if after else _marks(other[rivals[-1] :], value))
                elif not is_record and other_number > number and not after:
                    shared.update(_marks(other[rivals[-1] :], value))
            words = [item for item in left + right if isinstance(item, str)]
            role = _role(left, right, value)
            place = Place(
                value, value, role, tuple(before), tuple(after), frozenset(shared),
                frozenset(_marks(list(value.counted.lower().split()))),
                not _NEGATION.isdisjoint(words),
                role == "by" or not _RECKONING.isdisjoint(map(stem, words)),
                is_record,
            )  # fmt: skip
            ends = zip(value.ends, ("from", "to"), strict=False)
            found += [replace(place, value=end, role=side) for end, side in ends] or [place]
    return tuple(found)


def _clauses(text: str) -> list[_Clause]:
    clauses, start = [_Clause()], 0
    for value in [*find(text), None]:
        for token in _TOKEN.findall(text[start : value.start if value else None].lower()):
            if token in JOINING or not token.isalnum():
                clauses.append(_Clause())
            else:
                clauses[-1].items.append(token)
        if value:
            clauses[-1].items.append(value)
            start = value.end
    return [clause for clause in clauses if clause.items]


def _marks(items: list[str | Value], beside: Value | None = None) -> list[str]:
    """Stems for words, and for values marks: "#" opens an amount's and "@" any other's."""
    marks: list[str] = []
    for item in items:
        if isinstance(item, str):
            marks += [] if item in EMPTY else [stem(item)]
        elif not (beside and _is_rival(item, beside)):
            for value in item.ends or (item,):
                if value.kind == "date":
                    marks += [
                        f"@{name}{part}"
                        for name, part in value.date._asdict().items()
                        if part is not None
                    ]
                elif value.kind == "identifier":
                    number = [f"#{other.number:g}" for other in value.others[:1]]
                    marks += (
                        [stem(value.text.split()[0].lower()), *number]
                        if " " in value.text
                        else [f"@{value.name}"]
                    )
                else:
                    marks.append(f"{'#' if value.kind == 'amount' else '@'}{value.number:g}")
            marks += [stem(item.counted.split()[0].lower())] if item.per and item.counted else []
    return marks


def _is_rival(item: str | Value, value: Value) -> bool:
    """Whether two values are of one sort, so that words which belong to one may not belong to the other."""
    if isinstance(item, str) or item.kind != value.kind:
        return False
    return QUANTITY.get(item.unit) == QUANTITY.get(value.unit)


def _role(left: list[str | Value], right: list[str | Value], value: Value) -> str:
    last, previous = (
        [item if isinstance(item, str) else "" for item in left[::-1][:2]] + ["", ""]
    )[:2]
    if value.kind != "amount":
        return "to" if last == "by" else _ROLES.get(last, "")
    is_change = stem(previous if last == "of" else last) in _CHANGING
    return "by" if is_change or (right and right[0] in _COMPARING) else _ROLES.get(last, "")
