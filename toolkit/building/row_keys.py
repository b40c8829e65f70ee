"""The ways in which the rows of an imported run may name their pairs."""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from toolkit.readers.predictions import Clues
from toolkit.readers.predictions.cells import Column
from toolkit.readers.predictions.names import is_frame_index
from toolkit.readers.records import simplified, whole_number_text

_ID_LIKE = re.compile(
    r"(?i:.*[\W_](ids?|idx|index|key|no)|[a-z]?id|key|uuid|(.*[\W_])?pair)|.*I[dD]"
)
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
    """A pair for each row, or None where this way finds none. `flag` is how a user asks for it.

    Ids are `firm`: sentences that disagree with them show a fault, and not just another order.
    """

    how: str
    flag: str
    names: Sequence[str | None]
    pairs: Sequence[Pair | None]
    is_firm: bool = False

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


def ways(clues: Clues, pairs: Sequence[Pair]) -> list[Way]:
    """Each way that the source leaves open, whether or not it fits."""
    index = next((c for c in clues.spare_keys if is_frame_index(c.name)), None)
    others = [each for each in clues.spare_keys if each is not index]
    id_like = [each for each in others if _ID_LIKE.fullmatch(each.name)]
    if clues.count_from is not None and (column := clues.id or index or next(iter(id_like), None)):
        return [by_count(column, clues.count_from, pairs)]
    is_numbered = all(pair.id == str(pair.position) for pair in pairs)
    is_counter = clues.id and simplified(clues.id.name) in ("index", "idx")
    if clues.id and (clues.is_chosen or not is_counter):
        own = by_id(clues.id, pairs)
        is_field = clues.is_chosen and (is_numbered or not own.fits)
        return [_by_field(clues.id, pairs) if is_field else own]
    # Under any name, words that are all ids of the dataset are no accident. Numbers may be.
    worded = [each for each in others if not any(x and x.isdigit() for x in each.values)]
    if fitting := [way for each in (*id_like, *worded) if (way := _by_field(each, pairs)).fits]:
        return fitting
    if clues.id:
        own = by_id(clues.id, pairs)
        if own.fits and simplified(clues.id.name) == "idx" and not is_numbered:
            return [own]
        return [replace(own, is_firm=False), by_count(clues.id, 0, pairs)]
    if unknown := [each for each in id_like if not _only_counts(each, pairs)]:
        return [_by_field(unknown[0], pairs)]
    usual = _by_frame_index(index, pairs) if index else [by_position(len(clues.places), pairs)]
    numberings = [each for each in clues.numberings if each is not index]
    return [*usual, *(way for each in numberings for way in _by_numbering(each, pairs))]


def _by_numbering(column: Column, pairs: Sequence[Pair]) -> list[Way]:
    """A column of any name may hold all the ids, or all the row numbers, in another order."""
    if len(column.values) != len(pairs) or _only_counts(column, pairs):
        return []
    own = replace(_by_field(column, pairs), is_firm=False)
    counted = (by_count(column, start, pairs) for start in (0, 1))
    if own.fits or column.name in json.loads(pairs[0].meta):
        return [own]
    return [replace(way, flag=f"{own.flag} {way.flag}") for way in counted]


def _by_frame_index(index: Column, pairs: Sequence[Pair]) -> list[Way]:
    own, in_order = by_id(index, pairs), by_position(len(index.values), pairs)
    if _only_counts(index, pairs):
        return [in_order]
    if not all(each is None or each.isdigit() for each in index.values):
        return [own]
    counted, numbers = by_count(index, 0, pairs), [n for n in _numbers(index) if n is not None]
    # A frame that was filtered keeps its order, and its index then has gaps.
    may_be_in_order = numbers == sorted(numbers) or counted.fits
    return [replace(own, is_firm=False), counted, *[in_order] * may_be_in_order]


def by_position(count: int, pairs: Sequence[Pair]) -> Way:
    """The first row is about the first pair, and so on to the last."""
    found = pairs if count == len(pairs) else [None] * count
    return Way("by position", "--id-column none", [None] * count, found)


def by_id(column: Column, pairs: Sequence[Pair]) -> Way:
    """A column holds the ids of the pairs."""
    return _looked_up(column, {pair.id: pair for pair in pairs})


def by_count(column: Column, start: int, pairs: Sequence[Pair]) -> Way:
    """A column numbers the rows of the dataset's source, perhaps after a word: `request-0`."""
    numbers = _numbers(column)
    places = {pair.position - 1 + start: pair for pair in pairs}
    if set(numbers) == set(range(start, len(pairs) + start)):  # its bad rows were not counted
        places = dict(enumerate(pairs, start))
    found = [None if number is None else places.get(number) for number in numbers]
    how = f"by {column.name}, which counts the pairs from {start}"
    return Way(how, f"--count-from {start}", column.values, found)


def by_sentences(clues: Clues, pairs: Sequence[Pair]) -> Way:
    """The rows hold their sentences. Pairs that share both are alike, and take rows in turn."""
    free = defaultdict(list)
    for pair in pairs:
        free[tuple(normal(getattr(pair, side)) for side in clues.sentences)].append(pair)
    golds = clues.gold.values if clues.gold else [None] * len(clues.places)
    names: list[str | None] = []
    found: list[Pair | None] = []
    for row, gold in enumerate(golds):
        sentences = [column.values[row] for column in clues.sentences.values()]
        alike = free[tuple(map(normal, sentences))]
        names.append(clues.places[row] if any(sentences) or clues.answered[row] else None)
        if not alike or (len(alike) > 1 and len(sentences) < 2):
            found.append(None)
        else:
            found.append(alike.pop(next((n for n, p in enumerate(alike) if p.gold == gold), 0)))
    return Way("by their sentences", "--id-column none", names, found)


def normal(sentence: str | None) -> str:
    """A sentence without the differences of spacing and encoding that mean nothing."""
    return "".join(unicodedata.normalize("NFKC", sentence or "").split())


def _by_field(column: Column, pairs: Sequence[Pair]) -> Way:
    """A column holds ids, or what the dataset has in a field of the same name."""
    if column.name not in json.loads(pairs[0].meta):
        return by_id(column, pairs)
    known = {whole_number_text(json.loads(pair.meta).get(column.name)): pair for pair in pairs}
    return _looked_up(column, known if len(known) == len(pairs) else {})


def _looked_up(column: Column, known: Mapping[str, Pair]) -> Way:
    found = [known.get(unicodedata.normalize("NFC", name or "")) for name in column.values]
    return Way(f"by {column.name}", f"--id-column {column.name}", column.values, found, True)


def _numbers(column: Column) -> list[int | None]:
    found = (_NUMBERED.fullmatch(name or "") for name in column.values)
    return [int(each[1]) if each else None for each in found]


def _only_counts(column: Column, pairs: Sequence[Pair]) -> bool:
    """Whether a column merely numbers the rows of its own file, one for each pair."""
    return any(column.values == [str(n + start) for n in range(len(pairs))] for start in (0, 1))
