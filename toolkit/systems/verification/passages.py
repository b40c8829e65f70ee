"""Chooses the lines of the sources that a reader of a claim would need."""

import heapq
import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from toolkit.systems.verification.lines import Line

WIDTH = 1300  # characters, or about 200 words
_DRAWN = 200  # lines that are weighed for one claim
_CORE = 3  # lines
_REPEATED = 0.15  # what a word is worth that the passage has already
_NEIGHBOUR = {-1: 0.6, 1: 0.5, -2: 0.3, 2: 0.25}  # of a chosen line's relevance, by distance

# For each term of a claim, the terms that can stand for it, each with a credit up to 1.
Query = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True)
class Passage:
    """Lines in their sources' order. `ranked` has them again, the most relevant first.

    `core` is the text of those few that have the claim's words between them.
    """

    lines: Sequence[Line]
    ranked: Sequence[Line]
    text: str
    core: str


NO_PASSAGE = Passage((), (), "", "")


@dataclass(frozen=True)
class Index:
    """The lines of an answer's sources, by their terms."""

    lines: Sequence[Line]

    @cached_property
    def postings(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for place, line in enumerate(self.lines):
            for term in line.terms:
                found[term].append(place)
        return dict(found)

    @cached_property
    def _places(self) -> dict[int, int]:
        return {id(line): place for place, line in enumerate(self.lines)}

    def leading_to(self, line: Line, most: int) -> list[Line]:
        """A line, after up to `most` that its document has before it."""
        place = self._places[id(line)]
        return [
            x for x in self.lines[max(place - most, 0) : place + 1] if x.document == line.document
        ]

    def rarity(self, term: str) -> float:
        """How much it tells that a line has this term."""
        return math.log(1 + len(self.lines) / (0.5 + len(self.postings.get(term, "."))))

    def passage(
        self, query: Query, among: Sequence[int] | None = None, width: int = WIDTH
    ) -> Passage:
        """First the lines that cover the claim's rare words, then their neighbours and rivals."""
        allowed = range(len(self.lines)) if among is None else dict.fromkeys(among)
        held = self._held(query, allowed)
        relevance = {place: sum(own.values()) for place, own in held.items()}
        chosen: list[int] = []
        core: list[int] = []
        covered: dict[str, float] = defaultdict(float)
        near: dict[int, float] = defaultdict(float)
        headings: set[str] = set()
        room = width

        def size(place: int) -> int:
            line = self.lines[place]
            return len(line.text) + 1 + (line.heading not in headings) * (len(line.heading) + 2)

        def worth(place: int) -> tuple[float, int]:
            new = sum(max(w - covered[term], 0) for term, w in held.get(place, {}).items())
            return new + _REPEATED * (relevance.get(place, 0) + near[place]), -place

        left = {*heapq.nlargest(_DRAWN, relevance, relevance.__getitem__), *islice(allowed, _DRAWN)}
        while left := {n for n in left if size(n) <= room or not chosen}:
            left.remove(best := max(left, key=worth))
            if len(core) < _CORE and any(w > covered[t] for t, w in held.get(best, {}).items()):
                core.append(best)
            chosen.append(best)
            room -= size(best)
            headings.add(self.lines[best].heading)
            covered |= {term: max(w, covered[term]) for term, w in held.get(best, {}).items()}
            for distance, share in _NEIGHBOUR.items():
                place = best + distance
                if place in allowed and place not in chosen and self._are_together(best, place):
                    near[place] = max(near[place], share * relevance.get(best, 0))
                    left.add(place)
        lines = (tuple(self.lines[place] for place in own) for own in (sorted(chosen), chosen))
        texts = ("".join(self._joined(sorted(own))) for own in (chosen, core or chosen[:1]))
        return Passage(next(lines), next(lines), *texts)

    def _held(self, query: Query, allowed: Collection[int]) -> dict[int, dict[str, float]]:
        """For each line, the weight with which it has each of the claim's terms."""
        held: dict[int, dict[str, float]] = defaultdict(dict)
        for term, stand_ins in query.items():
            for other, credit in stand_ins.items():
                weight = credit * min(self.rarity(term), self.rarity(other))
                for place in self.postings.get(other, ()):
                    if place in allowed and weight > held[place].get(term, 0):
                        held[place][term] = weight
        return held

    def _are_together(self, place: int, other: int) -> bool:
        return self.lines[place].document == self.lines[other].document

    def _joined(self, places: Sequence[int]) -> Iterable[str]:
        """A heading is given once, and a speaker again after any gap."""
        section, turn = None, None
        for place in places:
            line = self.lines[place]
            is_new = section != (section := (line.document, line.number, line.heading))
            goes_on = not is_new and turn == (place - 1, line.speaker)
            if turn:
                yield (
                    "\n"
                    if is_new or line.is_row or ((line.speaker or turn[1]) and not goes_on)
                    else " "
                )
            if is_new and line.heading and not line.heading.endswith(line.words):
                yield f"{line.heading}: "
            yield line.words if goes_on else line.text
            yield "." if line.words[-1].isalnum() or line.words[-1] in "%)" else ""
            turn = place, line.speaker
