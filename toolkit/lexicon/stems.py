"""Stems, by the Snowball English stemmer."""

import re
from functools import lru_cache

import snowballstemmer

_WORD = re.compile(r"[^\W\d_]{2,}")


@lru_cache(maxsize=200_000)
def stem(lemma: str) -> str:
    """A lemma's stem; each word of a phrase is stemmed."""
    # A stemmer holds state, so threads cannot share one.
    return "_".join(snowballstemmer.stemmer("english").stemWords(lemma.split("_")))


def stems_of(document: str) -> list[str]:
    """The stems of a document's words, in order."""
    return [stem(word) for word in _WORD.findall(document.lower())]
