"""The ways in which the rows of an imported run may name their pairs."""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from toolkit.readers.predictions import Clues, Submission
from toolkit.readers.predictions.cells import Column
from toolkit.readers.records import whole_number_text

_NUMBERED = re.compile(r"\D*(\d{1,12})")


class Pair(NamedTuple):
    """A row of the step `import/pairs`."""

    key: int
    id: str
    position: int
    gold: str | None
    text: str
    hypothesis: str
    meta: str


@dataclass(frozen=True)
class Way:
    """A pair for each row, or None where this way finds none. `flag` is how a user asks for it."""

    how: str
    flag: str
    names: Sequence[str | None]
    pairs: Sequence[Pair | None]

    @property
    def extra(self) -> list[str]:
        return [x for x, pair in zip(self.names, self.pairs, strict=True) if x and not pair]

    @property
    def repeated(self) -> list[str]:
        return [name for name, count in Counter(filter(None, self.names)).items() if count > 1]

    @property
    def fits(self) -> bool:
        found = [pair.key for pair in self.pairs if pair]
        return bool(found) and len(found) == len(set(found)) and not self.extra


def by_position(clues: Clues, pairs: Sequence[Pair]) -> Way:
    """The first row is about the first pair, and so on to the last."""
    names = [None] * len(clues.places)
    if clues.may_have_header and len(names) == len(pairs) + 1:
        return Way(f"by position, below the header at {clues.places[0]}", "", names, [None, *pairs])
    found = pairs if len(names) == len(pairs) else names
    return Way("by position", "--id-column none", names, found)


def by_id(column: Column, pairs: Sequence[Pair], ids: Sequence[str] | None = None) -> Way:
    """A column holds the ids of the pairs."""
    known = dict(zip(ids or (pair.id for pair in pairs), pairs, strict=True))
    found = [
        known.get(unicodedata.normalize("NFC", name)) if name else None for name in column.values
    ]
    return Way(f"by {column.name}", f"--id-column {column.name}", column.values, found)


def by_field(column: Column, pairs: Sequence[Pair]) -> Way:
    """A column holds what the dataset has in a field of the same name, or else ids."""
    if column.name not in json.loads(pairs[0].meta):
        return by_id(column, pairs)
    values = [whole_number_text(json.loads(pair.meta).get(column.name)) for pair in pairs]
    return by_id(column, pairs, values if len(set(values)) == len(pairs) else [""] * len(pairs))


def by_count(column: Column, start: int, pairs: Sequence[Pair]) -> Way:
    """A column numbers the rows of the dataset's source, perhaps after a word: `request-0`."""
    digits = (_NUMBERED.fullmatch(name or "") for name in column.values)
    numbers = [int(each[1]) if each else -1 for each in digits]
    places = {pair.position - 1 + start: pair for pair in pairs}
    if set(numbers) == set(range(start, len(pairs) + start)):  # its bad rows were not counted
        places = dict(enumerate(pairs, start))
    how = f"by {column.name}, which counts the pairs from {start}"
    flag = f"--id-column {column.name} --count-from {start}"
    return Way(how, flag, column.values, [places.get(number) for number in numbers])


def by_sentences(given: Submission, pairs: Sequence[Pair]) -> Way:
    """The rows hold their sentences. Pairs that share both are alike, and take rows in turn."""
    clues, free = given.clues, defaultdict(list)
    for pair in pairs:
        free[tuple(normal(getattr(pair, side)) for side in clues.sentences)].append(pair)
    names: list[str | None] = []
    found: list[Pair | None] = []
    for row, place in enumerate(clues.places):
        sentences = [column.values[row] for column in clues.sentences.values()]
        alike, gold = free[tuple(map(normal, sentences))], clues.gold and clues.gold.values[row]
        names.append(place if any(sentences) or given.predictions[row].label else None)
        if not alike or (len(alike) > 1 and len(sentences) < 2):
            found.append(None)
        else:
            found.append(alike.pop(next((n for n, p in enumerate(alike) if p.gold == gold), 0)))
    return Way("by their sentences", "--id-column none", names, found)


def normal(sentence: str | None) -> str:
    """A sentence without the differences of spacing and encoding that mean nothing."""
    return "".join(unicodedata.normalize("NFKC", sentence or "").split())
