"""Puts words into an English sentence, and mends what that does to their neighbours."""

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


def spliced(sentence: str, splices: Iterable[Row]) -> str:
    """The sentence with each splice's `words`, inflected as `tag`, from `start` to `end`."""
    result = sentence
    for splice in sorted(splices, key=lambda each: -each["start"]):
        before, after = result[: splice["start"]], result[splice["end"] :]
        words = inflected(splice["words"], splice["tag"])
        if not words:
            is_inside = before and after[:1] == " "
            before, after = (before, after[1:]) if is_inside else (before.rstrip(), after.lstrip())
        rest = words + after
        if rest[:1].isalnum():
            before = _ARTICLE.sub(r"\1n " if _VOWEL_SOUND.match(rest) else r"\1 ", before)
        result = before + rest
    return result[:1].upper() + result[1:] if sentence[:1].isupper() else result


def inflected(words: str, tag: str | None) -> str:
    """The words, with the last in the form that a Penn tag names."""
    if tag in _UNINFLECTED:
        return words
    from lemminflect import getInflection  # slow to load

    first, space, lemma = words.rpartition(" ")
    form = _PLURALS.get(lemma) if tag == "NNS" else None
    return first + space + (form or next(iter(getInflection(lemma, tag)), lemma))
