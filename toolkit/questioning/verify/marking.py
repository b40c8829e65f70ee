"""Picks the words of an unsupported claim that are to blame, and says why."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from toolkit.result import Row

_PLAIN = ("number", "name")
_FAR_OFF = 0.35
_WIDEST_GAP = 3  # a new phrase is often built around a few of the source's words
_SIDES = {"the text": "the source", "the hypothesis": "the claim"}
_SIDE = re.compile(r"“[^”]*”|\bthe (?:text|hypothesis)\b")
_OPENING = re.compile(r"(?<= )(?:[a-z]+ ){1,4}\Z")


class Mark(NamedTuple):
    """A stretch of a claim's text."""

    start: int
    end: int
    kind: str
    reason: str


def marks(text: str, words: Sequence[Row], decision: Row | None, score: float) -> list[Mark]:
    """In order. `words` are rows of judged_words.sql, and `decision` is on the passage shown."""
    is_plain = any(word["reason"] or word["fault"] in _PLAIN for word in words)
    has_objection = bool(decision and decision["objection"])
    is_lacking = any(word["fault"] == "word" for word in words)
    # Words from elsewhere in the source are to blame if nothing else is, or the claim is far off.
    is_wide = not is_plain and (score < _FAR_OFF if is_lacking else not has_objection)
    faults = (*_PLAIN, "word", *["elsewhere"] * is_wide)
    found = list(_conflicts(words))
    for is_in_conflict, group in groupby(words, lambda word: bool(word["reason"])):
        for run in () if is_in_conflict else _runs(list(group), faults):
            # Beside a plain fault, a lone verb or adjective is likelier a paraphrase than another.
            if not (
                is_plain and len(run) == 1 and run[0]["kind"] == "word" and run[0]["pos"] != "n"
            ):
                found.append(_mark(text, words, run))
    return sorted(found) or [Mark(0, len(text), "claim", _refusal(decision))]


def _conflicts(words: Sequence[Row]) -> Iterator[Mark]:
    for (kind, reason), group in groupby(words, lambda word: (word["fault"], word["reason"])):
        if reason:
            yield Mark(*_extent(list(group)), kind, reason)


def _runs(words: Sequence[Row], faults: Sequence[str]) -> list[list[Row]]:
    """The words that have these faults, by the phrase that they are in."""
    runs: list[list[Row]] = []
    gap = 0
    for word in words:
        if word["fault"] not in faults:
            gap += 1
            continue
        # Two names or numbers with a true word between them are two faults.
        is_apart = (
            not runs or word["is_short"] or {word["fault"], runs[-1][-1]["fault"]} <= {*_PLAIN}
        )
        if runs and gap <= (0 if is_apart else _WIDEST_GAP):
            runs[-1].append(word)
        else:
            runs.append([word])
        gap = 0
    return runs


def _mark(text: str, words: Sequence[Row], run: Sequence[Row]) -> Mark:
    start, end = _extent(run)
    kind = next((each for each in _PLAIN if any(w["fault"] == each for w in run)), "detail")
    if kind == "detail" and len(run) > 1:  # a phrase comes with its "after a"
        before = max((w["end_offset"] for w in words if w["end_offset"] <= start), default=0)
        opening = _OPENING.search(text, before, start)
        start = opening.start() if opening else start
    if lacking := [word for word in run if word["fault"] != "elsewhere"]:
        return Mark(start, end, kind, f"no passage mentions {_listed(text, lacking, 'or')}")
    reason = f"the source mentions {_listed(text, run, 'and')}, but not with the rest of the claim"
    return Mark(start, end, kind, reason)


def _refusal(decision: Row | None) -> str:
    if decision is None:
        return "no passage shares a word with it"
    if objection := decision["objection"]:
        return _SIDE.sub(lambda found: _SIDES.get(found[0], found[0]), objection)
    if rationale := decision["rationale"]:
        return " ".join(rationale.split())
    if decision["label"] == "contradiction":
        return "the nearest passage says otherwise"
    return "the source has these words, but no passage was found to say this with them"


def _extent(words: Sequence[Row]) -> tuple[int, int]:
    return words[0]["start_offset"], words[-1]["end_offset"]


def _listed(text: str, words: Sequence[Row], conjunction: str) -> str:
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
    return f"{', '.join(others)} {conjunction} {last}" if others else last
