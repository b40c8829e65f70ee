"""Notices text that is not in the parser's language.

A language identifier takes much short English for something else, so it is asked only about text
whose words are largely unknown. That also spares most commands the time to load it.
"""

import logging
import re
import runpy
from collections import Counter
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from toolkit.parsing import english

log = logging.getLogger(__name__)

# Addresses and identifiers, amounts with their units, glosses, and particles (Rio de Janeiro).
_NO_WORDS = re.compile(
    r"(?<!\S)\S*[@/_]\S*|\d+ ?[^\W\d]{1,2}\b|(?<=\w )\([^()]*\)?"
    r"|\bet al\b|(?<=[a-z] )(?:d[aeiou]s?|del|v[ao]n)(?= [A-Z])"
)
_WORD = re.compile(r"[^\W\d_]{2,}")
_PHRASE = re.compile(r"[^\W\d_]{2} [^\W\d_]+(?: |[^\W\d_])|[^\W\0-\u036f]{2}")
_CHARACTERS = 300  # of each of many texts
_MOST_CHARACTERS = 3_000
_NAME = 0.5  # what a word with a capital counts
_ENOUGH = 4  # known words, which tell the language among any number of names
# Log odds of the likeliest language against the parser's. Of others than English, only the function
# words are known, so more is asked.
_MARGIN, _WIDE_MARGIN = 7, 20


def is_foreign(text: str, language: str = "en") -> bool:
    """Whether a text of any length is in another language. Names and lists of terms are not."""
    text = _NO_WORDS.sub(" 0 ", text[:_MOST_CHARACTERS])
    words = Counter(
        (word[0].isupper() and word[0] < "\u0370", _is_known(word, language))
        for word in _WORD.findall(text)
    )
    known, unknown = words[False, True], words[False, False]  # of those that are no names
    if not unknown or known >= max(_ENOUGH, 2 * unknown) or not _PHRASE.search(text):
        return False
    if unknown + _NAME * words[True, False] < known + _NAME * words[True, True]:
        return False
    from py3langid import rank  # slow to load

    scores: dict[str, float] = dict(rank(text))
    margin = _MARGIN if language == "en" else _WIDE_MARGIN
    return language in scores and max(scores.values()) - scores[language] > margin


def warn_if_foreign(name: str, texts: Iterable[str], language: str) -> None:
    """Warn if some texts, taken together, are in another language."""
    if is_foreign(" ".join(text[:_CHARACTERS] for text in texts), language):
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
    rows = list(zip(*(each.to_pylist() for each in starts), strict=True))
    foreign = {text for text in set().union(*rows) if is_foreign(text, language)}
    return [number for number, sides in enumerate(rows) if foreign.intersection(sides)]


def _is_known(word: str, language: str) -> bool:
    word = word.lower()
    return word in _stop_words(language) or bool(language == "en" and english.parts_of_speech(word))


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
