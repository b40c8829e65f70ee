"""Picks the words of an unsupported claim that are to blame, and says why."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from toolkit.result import Row

_LACKING = ("number", "name", "word")
_QUOTED_WORDS = 4
_WIDEST_GAP = 2  # a new phrase is often built around a word or two of the source's


class Mark(NamedTuple):
    """A stretch of a claim's text."""

    start: int
    end: int
    kind: str
    reason: str


def marks(text: str, words: Sequence[Row], decision: Row | None) -> list[Mark]:
    """In order. `words` are rows of judged_words.sql, and `decision` is on the passage shown."""
    found = [*_conflicts(words), *_lacking(text, words)]
    if any(each.kind != "detail" for each in found):
        # Beside a plain fault, a lone verb or adjective is likelier a paraphrase than another.
        slight = {(w["start_offset"], w["end_offset"]) for w in words if w["pos"] != "n"}
        found = [m for m in found if m.kind != "detail" or (m.start, m.end) not in slight]
    if not found and not (decision and decision["objection"]):
        found = list(_misplaced(text, words))
    return sorted(found) or [Mark(0, len(text), "claim", _refusal(decision))]


def _conflicts(words: Sequence[Row]) -> Iterator[Mark]:
    for (kind, reason), group in groupby(words, lambda word: (word["fault"], word["reason"])):
        if reason:
            yield Mark(*_extent(list(group)), kind, reason)


def _lacking(text: str, words: Sequence[Row]) -> Iterator[Mark]:
    for is_in_conflict, group in groupby(words, lambda word: bool(word["reason"])):
        for run in () if is_in_conflict else _runs(list(group)):
            faults = {word["fault"] for word in run}
            kind = next((each for each in ("number", "name") if each in faults), "detail")
            yield Mark(*_extent(run), kind, f"no passage mentions {_listed(text, run)}")


def _runs(words: Sequence[Row]) -> list[list[Row]]:
    """The lacking words, by the phrase that they are in."""
    runs: list[list[Row]] = []
    gap = 0
    for word in words:
        if word["fault"] not in _LACKING:
            gap += 1
            continue
        # Two names or numbers with a true word between them are two faults.
        is_plain = (
            runs and "word" in (word["fault"], runs[-1][-1]["fault"]) and not word["is_short"]
        )
        if runs and gap <= (_WIDEST_GAP if is_plain else 0):
            runs[-1].append(word)
        else:
            runs.append([word])
        gap = 0
    return runs


def _misplaced(text: str, words: Sequence[Row]) -> Iterator[Mark]:
    for fault, group in groupby(words, lambda word: word["fault"]):
        if fault == "elsewhere":
            run = list(group)
            reason = f"the source mentions {_listed(text, run)}, but not with the rest of the claim"
            yield Mark(*_extent(run), "detail", reason)


def _refusal(decision: Row | None) -> str:
    if decision is None:
        return "no passage shares a word with it"
    if said := decision["objection"] or decision["rationale"]:
        return " ".join(said.split())
    if decision["label"] == "contradiction":
        return "the nearest passage says otherwise"
    return "the source has these words, but no passage was found to say this with them"


def _extent(words: Sequence[Row]) -> tuple[int, int]:
    return words[0]["start_offset"], words[-1]["end_offset"]


def _listed(text: str, words: Sequence[Row]) -> str:
    """The words, with neighbours as one phrase. Names and numbers need no quotes."""
    phrases: list[list[Row]] = []
    for word in words:
        gap = text[phrases[-1][-1]["end_offset"] : word["start_offset"]] if phrases else None
        if gap in ("", " ", "-"):
            phrases[-1].append(word)
        else:
            phrases.append([word])
    shown = [
        ("“{}”" if any(w["kind"] == "word" for w in own) else "{}").format(
            text[slice(*_extent(own))]
        )
        for own in phrases
    ]
    *others, last = dict.fromkeys(shown)
    if len(others) >= _QUOTED_WORDS:
        return f"{', '.join(others[:_QUOTED_WORDS])} or the rest of this"
    return f"{', '.join(others)} or {last}" if others else last
