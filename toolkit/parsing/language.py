"""Notices text that plainly is not in the parser's language, by its script and function words."""

import logging
import re
import runpy
import string
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from itertools import chain, filterfalse
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

log = logging.getLogger(__name__)

_RIVALS = "en de fr es it nl pt ca ro pl cs hr sv da fi hu tr id vi ru uk bg ar fa ur hi"
_WORD = re.compile(r"[^\W\d_]+")
_CHARACTERS = 300  # of each text
_FEWEST_SIGNS = 3  # function words of one other language
_FEWEST_WORDS = 4
# Common English words that are function words elsewhere.
_ALSO_ENGLISH = (
    "ad bag bald bar bat bin car care cat cent certain come comment den die different dig dock dog "
    "door email end era face fan fare favor final fine god hat hay hit hop ill later local male "
    "man mayor men met net nice non oh pan plus possible pot pour press sale sang sea sense sent "
    "sex son sons state stop suit tag tale tan tend till tin ton tons total van want war zero"
)
_FEWEST_LETTERS = 4  # of another script


def is_foreign(texts: Iterable[str], language: str) -> bool:
    """Whether some texts, taken together, are in another language."""
    return _is_foreign(_words(" ".join(text[:_CHARACTERS] for text in texts)), language)


def warn_if_foreign(name: str, texts: Iterable[str], language: str) -> None:
    """Warn where they are."""
    if is_foreign(texts, language):
        log.warning(
            "Warning: %s does not look like the parser's language (%s), so its parses will be "
            "poor. Choose another with --parser.",
            *(name, language),
        )


def warn_of_foreign_pairs(name: str, pairs: pa.Table, language: str) -> None:
    """Warn with the number of pairs of which one side, or both, is in another language."""
    if foreign := _foreign_rows(pairs, language):
        log.warning(
            "Warning: in %s of the %s pairs of %s, a side does not look like the parser's "
            "language (%s), so their parses will be poor. See the ids %s. Load each language as "
            "a dataset of its own, with its --parser.",
            *(f"{len(foreign):,}", f"{len(pairs):,}", name, language),
            ", ".join(pairs["pair_id"].take(foreign[:3]).to_pylist()),
        )


def _foreign_rows(pairs: pa.Table, language: str) -> list[int]:
    starts = (pc.utf8_slice_codeunits(pairs[s], 0, _CHARACTERS) for s in ("text", "hypothesis"))
    foreign = []
    for row, sides in enumerate(zip(*(each.to_pylist() for each in starts), strict=True)):
        text, hypothesis = map(_words, sides)
        if any(_is_foreign(words, language) for words in (text | hypothesis, text, hypothesis)):
            foreign.append(row)
    return foreign


def _words(text: str) -> set[str]:
    """The distinct words, less the names: Los Angeles is English."""
    words = _WORD.findall(text)
    return {*map(str.lower, chain(words[:1], filterfalse(str.istitle, words)))}


def _is_foreign(words: set[str], language: str) -> bool:
    own = _stop_words(language)
    if not own:
        return False
    letters, scripts = "".join(words), _scripts(language)
    if not (letters.isascii() and "LATIN" in scripts):
        others = sum(_script(letter) not in scripts for letter in letters)
        if others >= _FEWEST_LETTERS and others > len(letters) / 2:
            return True
    signs, familiar = words & _signs(language), words & own
    fewest = _FEWEST_SIGNS
    if len(words) >= _FEWEST_WORDS and not familiar:
        # With none of the language's own function words, less is needed.
        fewest -= 1 + sum(not _alphabet(language).issuperset(word) for word in words - signs)
        if fewest < 0:
            return True
        fewest = max(fewest, 1)
    if len(signs) < fewest:
        return False
    counts = ((len(signs & rival), len(familiar - rival)) for rival in _rivals())
    return any(theirs >= fewest and theirs > 2 * ours for theirs, ours in counts)


@cache
def _alphabet(language: str) -> frozenset[str]:
    return frozenset(string.ascii_lowercase).union(*_stop_words(language))


@cache
def _rivals() -> list[frozenset[str]]:
    return [_stop_words(code) for code in _RIVALS.split()]


@cache
def _signs(language: str) -> frozenset[str]:
    """The function words that only other languages have."""
    every = frozenset().union(*_rivals())
    own = _stop_words(language).union(_ALSO_ENGLISH.split() if language == "en" else ())
    return frozenset(word for word in every - own if len(word) > 1)


@cache
def _scripts(language: str) -> frozenset[str]:
    counts = Counter(map(_script, filter(str.isalpha, "".join(_stop_words(language)))))
    return frozenset(script for script, count in counts.items() if count > counts.total() / 10)


@cache
def _script(letter: str) -> str:
    script = unicodedata.name(letter, "").partition(" ")[0]
    return "CJK" if script.startswith(("HIRAGANA", "KATAKANA")) else script


@cache
def _stop_words(language: str) -> frozenset[str]:
    """spaCy's list, read without the cost of importing spaCy; empty if it has none."""
    spec = find_spec("spacy")
    if not (spec and spec.origin and language.isalpha()):
        return frozenset()
    try:
        file = Path(spec.origin).parent / "lang" / language / "stop_words.py"
        return frozenset(runpy.run_path(str(file))["STOP_WORDS"])
    except (OSError, ImportError, KeyError):
        return frozenset()
