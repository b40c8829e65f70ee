"""Finds the sentences of pairs in columns whose names do not say that they hold any."""

from collections import defaultdict
from collections.abc import Sequence

from toolkit.building.row_keys import Pair, Way
from toolkit.readers.predictions.cells import Column
from toolkit.readers.records import simplified

_ANCHOR = 8  # a sentence is sought by its last letters, and a shorter one is no evidence
_ROWS_PROBED = 50


def held(words: str, sentences: Sequence[str]) -> list[str]:
    """The sentences that stand in some words, other than as a part of each other."""
    found = []
    for sentence in sorted(sentences, key=len, reverse=True):
        if sentence and sentence in words:
            found.append(sentence)
            words = words.replace(sentence, " ", 1)
    return found


def other_order(columns: Sequence[Column], pairs: Sequence[Pair]) -> Way | None:
    """The way that the columns show, if a row for each pair holds the pairs in another order."""
    rows = [
        " ".join(simplified(each or "") for each in cells)
        for cells in zip(*(column.values for column in columns), strict=True)
    ]
    search = _Search(pairs)
    own = [len(held(row, each)) for row, each in zip(rows, search.sentences, strict=True)]

    def moved_among(fewer_than: int) -> list[int]:
        lacking = [n for n, count in enumerate(own) if count < fewer_than and rows[n].strip()]
        probed = lacking[:: len(lacking) // _ROWS_PROBED + 1]
        fuller = [
            n for n in probed if any(len(x) > own[n] for x in search.fullest(rows[n]).values())
        ]
        # Free text may quote another pair by chance, but not in most rows that lack their own.
        return fuller if 2 * len(fuller) > len(probed) else []

    if not (moved := moved_among(2) or moved_among(1)):
        return None
    found = [search.take(row) for row in rows]
    telling = [
        column.name
        for column in columns
        if any(search.fullest(simplified(column.values[n] or "")) for n in moved)
    ]
    names = [str(n) for n in range(1, len(rows) + 1)]
    how = f"by the sentences in {', '.join(telling)}"
    return Way(how, "--id-column none", names, [None if n is None else pairs[n] for n in found])


class _Search:
    """Pairs are known by their places."""

    def __init__(self, pairs: Sequence[Pair]) -> None:
        self.sentences = [(simplified(pair.text), simplified(pair.hypothesis)) for pair in pairs]
        self._taken: set[int] = set()
        self._ending_in = defaultdict(list)
        for place, both in enumerate(self.sentences):
            for sentence in both:
                self._ending_in[sentence[-_ANCHOR:]].append(place)

    def fullest(self, words: str) -> dict[int, list[str]]:
        """The pairs of which some words hold the most sentences, with those."""
        anchors = {words[n : n + _ANCHOR] for n in range(len(words) - _ANCHOR + 1)}
        places = {n for anchor in anchors & self._ending_in.keys() for n in self._ending_in[anchor]}
        found = {place: held(words, self.sentences[place]) for place in sorted(places)}
        most = max([1, *map(len, found.values())])
        return {place: each for place, each in found.items() if len(each) == most}

    def take(self, words: str) -> int | None:
        """The one pair that some words are about. Pairs that are alike are taken in turn."""
        found = self.fullest(words)
        parts = {sentence for each in found.values() for sentence in each}
        whole = [n for n, each in found.items() if all(x in " ".join(each) for x in parts)]
        if len({self.sentences[n] for n in whole}) != 1:
            return None
        place = next((n for n in whole if n not in self._taken), whole[0])
        self._taken.add(place)
        return place
