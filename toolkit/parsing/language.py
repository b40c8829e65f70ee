"""Notices text that plainly is not in the parser's language, by its function words."""

import logging
import re
import runpy
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

log = logging.getLogger(__name__)

_RIVALS = ("en", "de", "fr", "es", "it", "nl", "pt", "pl", "sv", "ru", "tr", "ar", "hi")
_FEWEST_WORDS = 8
_FEWEST_SIGNS = 3  # English "car" and "or" are both French function words


def warn_if_foreign(name: str, texts: Iterable[str], language: str) -> None:
    """Warn where another language's function words are far commoner than the parser's."""
    sample = " ".join(text[:1000] for text in texts).lower()
    words = re.findall(r"[^\W\d_]{2,}", sample)
    if not _stop_words(language):
        return

    def share(code: str) -> float:
        return sum(word in _stop_words(code) for word in words) / max(len(words), 1)

    own = share(language)
    if own >= 0.25:
        return
    rival = max(_RIVALS, key=share)
    is_enough = len(words) >= _FEWEST_WORDS and len(_stop_words(rival) & {*words}) >= _FEWEST_SIGNS
    is_rival = is_enough and share(rival) > max(0.25, 2 * own)
    letters = set("".join(_stop_words(language)))
    is_other_script = sum(map(letters.__contains__, "".join(words))) < sum(map(len, words)) / 2
    if is_rival or is_other_script:
        log.warning(
            "Warning: %s does not look like the parser's language (%s)%s, so its parses will be "
            "poor. Choose another with --parser.",
            *(name, language, f" but like {rival}" * is_rival),
        )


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
