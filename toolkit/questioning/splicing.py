"""Puts words into a sentence, and mends what that does to their neighbours."""

import re
from collections.abc import Iterable

from toolkit.result import Row

_ARTICLE = re.compile(r"(?<![\w'-])([Aa])n? $")
_VOWEL_SOUND = re.compile(
    r"(?!eu|ewe|onc?e\b|u[bcfklrst][aeiou]|uni(?![mn]|d[el])|unanim)[aeiou]"
    r"|heir|hono|honest|hour|8|1[18](?!\d)",
    re.IGNORECASE,
)
_UNINFLECTED = (None, "NN", "JJ", "RB", "VB", "VBP")
_PLURALS = {"person": "people"}  # the library prefers "persons"


def spliced(sentence: str, splices: Iterable[Row], *, is_english: bool = True) -> str:
    """The sentence with each splice's `words`, inflected as `tag`, from `start` to `end`."""
    result = sentence
    for splice in sorted(splices, key=lambda each: -each["start"]):
        before, after = result[: splice["start"]], result[splice["end"] :]
        words = inflected(splice["words"], splice["tag"])
        if not words:
            before, after = _closed(before, after)
        rest = words + after
        if is_english and rest[:1].isalnum():
            before = _ARTICLE.sub(r"\1n " if _VOWEL_SOUND.match(rest) else r"\1 ", before)
        result = before + rest
    return result.strip()


def _closed(before: str, after: str) -> tuple[str, str]:
    """The two ends of a gap, without the space or comma that would be left over."""
    if not before:
        return "", after.lstrip(", ")
    if not after or after[0] in ",.;:!?)":
        return before.rstrip(", "), after
    return before, after.lstrip() if before[-1].isspace() else after


def inflected(words: str, tag: str | None) -> str:
    """The words, with the last in the form that a Penn tag names."""
    if tag in _UNINFLECTED:
        return words
    from lemminflect import getInflection  # slow to load

    first, space, lemma = words.rpartition(" ")
    form = _PLURALS.get(lemma) if tag == "NNS" else None
    return first + space + (form or next(iter(getInflection(lemma, tag)), lemma))
