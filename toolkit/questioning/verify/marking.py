"""Picks the words of an unsupported claim that are to blame, and says why."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from toolkit.result import Row
from toolkit.systems.odds import logit

_PLAIN = ("number", "name")
_ELSEWHERE = 0.5  # how much a word lacks that the source has only in other sentences
_DECAY = 0.6  # of a neighbour's weight, with each content word between
_BAR, _BAR_BY_ODDS = 0.6, 0.5
_LOWEST_BAR = 0.15  # so that a long run of supported words parts two marks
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
    is_plain = any(map(_is_plain, words))
    judged = _blamed(words, score, has_objection=bool(decision and decision["objection"]))
    found = list(_conflicts(words))
    for is_in_conflict, group in groupby(judged, lambda word: bool(word["reason"])):
        for run in () if is_in_conflict else _runs(list(group)):
            # Beside a plain fault, a lone verb or adjective is likelier a paraphrase than another.
            if not (
                is_plain and len(run) == 1 and run[0]["kind"] == "word" and run[0]["pos"] != "n"
            ):
                found.append(_mark(text, words, run))
    return sorted(found) or [Mark(0, len(text), "claim", _refusal(decision))]


def _is_plain(word: Row) -> bool:
    return bool(word["reason"]) or word["fault"] in _PLAIN


def _blamed(words: Sequence[Row], score: float, *, has_objection: bool) -> Iterator[Row]:
    """A new word among the source's is often a paraphrase, and one among other new words seldom.

    So a word `is_doubtful` by how much its neighbourhood lacks, and less is enough the lower the
    claim's score. It `is_blamed` if it also lacks support itself.
    """
    has_plain = any(map(_is_plain, words))
    # A word from elsewhere in the source is to blame only for want of a better cause.
    lacks = {None: 0.0, "elsewhere": 0.0 if has_plain or has_objection else _ELSEWHERE}
    own = [lacks.get(word["fault"], 1.0) for word in words]
    near: list[float] = []
    for lack, group in groupby(range(len(own)), own.__getitem__):
        means = [fmean(own, [_DECAY ** abs(at - n) for n in range(len(own))]) for at in group]
        near += [max(means)] * len(means) if lack == 1 else means  # a new phrase is never cut
    bar = max(_BAR + _BAR_BY_ODDS * logit(score), _LOWEST_BAR)
    worst = max(zip(own, near, strict=True), default=None)
    for word, lack, around in zip(words, own, near, strict=True):
        is_sure = _is_plain(word) or (word["is_short"] and lack == 1)
        is_worst = not has_plain and (lack, around) == worst
        is_blamed = lack > 0 and (around > bar or is_sure or is_worst)
        yield word | {"is_doubtful": around > bar, "is_blamed": is_blamed}


def _conflicts(words: Sequence[Row]) -> Iterator[Mark]:
    for (kind, reason), group in groupby(words, lambda word: (word["fault"], word["reason"])):
        if reason:
            yield Mark(*_extent(list(group)), kind, reason)


def _runs(words: Sequence[Row]) -> list[list[Row]]:
    """The words to blame, by the phrase that they are in."""
    runs: list[list[Row]] = []
    between: list[Row] = []
    for word in words:
        if not word["is_blamed"]:
            between.append(word)
            continue
        # Two names or numbers with a true word between them are two faults.
        is_apart = not runs or word["is_short"] or (_is_plain(word) and _is_plain(runs[-1][-1]))
        if runs and all(each["is_doubtful"] and not is_apart for each in between):
            runs[-1].append(word)
        else:
            runs.append([word])
        between = []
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
