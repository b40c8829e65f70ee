"""Stems, by the Snowball stemmers."""

import re
from functools import lru_cache

import snowballstemmer

_STEMMERS = {
    "ca": "catalan", "da": "danish", "de": "german", "el": "greek", "en": "english",
    "es": "spanish", "fi": "finnish", "fr": "french", "it": "italian", "lt": "lithuanian",
    "nb": "norwegian", "nl": "dutch", "pt": "portuguese", "ro": "romanian", "ru": "russian",
    "sv": "swedish",
}  # fmt: skip
_WORD = re.compile(r"[^\W\d_]{2,}")


@lru_cache(maxsize=200_000)
def stem(lemma: str, language: str = "en") -> str:
    """A lemma's stem; each word of a phrase is stemmed. Without a stemmer, the lemma itself."""
    if language not in _STEMMERS:
        return lemma
    # A stemmer holds state, so threads cannot share one.
    return "_".join(snowballstemmer.stemmer(_STEMMERS[language]).stemWords(lemma.split("_")))


def stems_of(document: str) -> list[str]:
    """The stems of a document's words, in order."""
    return [stem(word) for word in _WORD.findall(document.lower())]
