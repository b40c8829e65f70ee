"""Holds what the rows of an imported run say of their pairs against the pairs themselves.

Each check gives the fault with its remedy, or None.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from toolkit.building.row_keys import Pair, Way, by_count, by_field, normal
from toolkit.readers.predictions import Clues
from toolkit.readers.predictions.agreement import differing
from toolkit.readers.predictions.names import FRAME_INDEX
from toolkit.readers.records import counted, simplified

_ID_LIKE = re.compile(
    r"(?i:.*[\W_](ids?|idx|index|key|no)|[a-z]?id|key|uuid|(.*[\W_])?pair)|.*I[dD]"
)
_NO_KEY = re.compile(r"(?i)rank|class|label")
_ROWS_PROBED = 20
_SHORTEST_EVIDENCE = 8  # letters of a sentence


def wrong_sentences(clues: Clues, way: Way) -> str | None:
    """A row has another sentence than its pair."""
    wrong = {
        row: (side, stated, pair)
        for side, column in clues.sentences.items()
        for row, (stated, pair) in enumerate(zip(column.values, way.pairs, strict=True))
        if stated and pair and stated != getattr(pair, side)
        if normal(stated) != normal(getattr(pair, side))
    }
    if not wrong:
        return None
    side, stated, pair = wrong[min(wrong)]
    stored = getattr(pair, side)
    same = sum(1 for _ in takewhile(bool, map(str.__eq__, stated, stored)))
    shown = slice(max(same - 30, 0), same + 40)
    return (
        f"The sentences differ in {counted(len(wrong), 'row')}: {clues.places[min(wrong)]} has the "
        f"{side} {stated[shown]!r}, where pair {pair.id} has {stored[shown]!r}. "
        "Check --dataset. If they differ on purpose, give "
        f"{' '.join(f'--{side}-column none' for side in clues.sentences)}; "
        "if only the ids are wrong, --id-column none."
    )


def wrong_golds(clues: Clues, way: Way) -> str | None:
    """A row has another gold label than its pair."""
    name, stated = clues.gold or ("", [None] * len(way.pairs))
    wrong = differing(stated, [pair.gold if pair else None for pair in way.pairs])
    if not wrong or not (pair := way.pairs[wrong[0]]):
        return None
    return (
        f"Its column {name!r} differs from the gold label in {counted(len(wrong), 'row')}: "
        f"{clues.places[wrong[0]]} has {stated[wrong[0]]}, where pair {pair.id} is {pair.gold}. "
        f"Check --dataset and the order of the rows. Give --label-column {name} if that is the "
        "prediction, or --gold-column none if the labels differ on purpose."
    )


def other_keys(clues: Clues, way: Way, pairs: Sequence[Pair]) -> str | None:
    """Rows go by their place, but a column that has no role may name other pairs."""
    for column in clues.spare_keys:
        readings = (by_field(column, pairs), *(by_count(column, n, pairs) for n in (0, 1)))
        other = next((each for each in readings if each.fits), None)
        is_id = bool(_ID_LIKE.fullmatch(column.name))
        if FRAME_INDEX.fullmatch(column.name):  # that of a filtered frame has gaps, but ascends
            values = [(len(each), each) for each in column.values if each]
            is_id = values != sorted(values)
        is_key = is_id or (len(column.values) == len(pairs) and not _NO_KEY.search(column.name))
        if (is_key and other.pairs != way.pairs) if other else (is_id and not clues.id):
            return (
                f"Its column {column.name!r} may name other pairs. Give "
                f"{(other or readings[0]).flag} if it holds the ids, or else {way.flag}."
            )
    return None


def other_texts(clues: Clues, way: Way, pairs: Sequence[Pair]) -> str | None:
    """A template may reword its sentences, so a prompt is wrong only if it holds another pair's."""
    if not clues.spare_texts:
        return None
    columns = [*clues.sentences.values(), *clues.spare_texts]
    names = " or ".join(each.name for each in clues.spare_texts[:4])
    sentences = {x.key: (simplified(x.text), simplified(x.hypothesis)) for x in pairs}
    rows = [
        (place, words, pair, _held(words, sentences[pair.key]))
        for place, pair, *cells in zip(
            clues.places, way.pairs, *(c.values for c in columns), strict=True
        )
        if pair and (words := simplified(" ".join(filter(None, cells))))
    ]
    for due in (2, 1):
        lacking = [row for row in rows if row[-1] < due]
        probed = lacking[:: len(lacking) // _ROWS_PROBED + 1]
        moved = [
            f"At {place}, {names} holds the sentences of pair {other.id}, not of pair {pair.id}"
            for place, words, pair, own in probed
            if (other := next((x for x in pairs if _held(words, sentences[x.key]) > own), None))
        ]
        # Free text may quote another pair by chance, but not in most rows that lack their own.
        if 2 * len(moved) > len(probed):
            return (
                f"{moved[0]}. Name the ids with --id-column, or the sentences' own columns with "
                "--text-column and --hypothesis-column. --text-column none skips this check."
            )
    return None


def _held(words: str, sentences: tuple[str, str]) -> int:
    """How many of the sentences stand in some words, other than as a part of each other."""
    count = 0
    for sentence in sorted(sentences, key=len, reverse=True):
        if len(sentence) >= _SHORTEST_EVIDENCE and sentence in words:
            words, count = words.replace(sentence, " ", 1), count + 1
    return count
