"""Words as retrieval compares them, without a parse: a long source is then read in milliseconds."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

from toolkit.lexicon.stems import stem
from toolkit.parsing import parsers, tokens
from toolkit.resources import pipelines

WORD = re.compile(r"\d+(?:[.,]\d+)*|\b(?:[A-Za-z]\.){2,}|[^\W\d_]+(?:['\u2019]t\b)?")
_NAME = re.compile(r"\b[A-Z][a-z]+(?: (?:(?:of|for|and|the) ){0,2}[A-Z][a-z]+){1,6}\b")
# These say nothing of what a sentence is about. spaCy's stop list also has "call" and "six".
_FUNCTION_WORDS = frozenset(
    WORD.findall(
        "a about after all also am an and any are as at be because been before being between both "
        "but by can could d did do does during each for from had has have having he her here hers "
        "him his how however i if in into is it its just ll m may me might more most much must my "
        "no nor not of off on only or other our out over re s shall she should so some such than "
        "that the their them then there these they this those though through to too under up upon "
        "us ve very was we were what when where whether which while who whom whose why will with "
        "within would yet you your"
    )
)


@lru_cache(maxsize=200_000)
def term(word: str) -> str | None:
    """What a word's forms share, as "fly" for "Flew". A function word has none."""
    plain = "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
    plain = plain or word
    low = plain.lower() if plain[0].isdigit() else plain.lower().replace(".", "")
    is_acronym = len(plain) > 1 and (plain.isupper() or "." in plain)
    if (low in _FUNCTION_WORDS and not is_acronym) or low.endswith(("'t", "\u2019t")):
        return None
    if low[0].isdigit():
        return low.replace(",", "").lstrip("0") or "0"
    return stem(_irregular().get(low, low))


def terms_of(text: str) -> list[str]:
    """The terms of a text's words, in order."""
    return [found for word in WORD.findall(text) if (found := term(word))]


def initials(text: str) -> list[tuple[str, str]]:
    """Each name of several words, after the term of its initials: "un" for United Nations."""
    names = (name[0] for name in _NAME.finditer(text))
    return [
        (stem("".join(w[0] for w in name.split() if w.istitle() and term(w)).lower()), name)
        for name in names
    ]


def is_known(word: str) -> bool:
    """Whether it is a form of an English word."""
    return term(word) is None or term(word) in _known()


@cache
def _irregular() -> dict[str, str]:
    forms = _table("lemma_exc")
    return {form: lemmas[0] for pos in ("noun", "verb") for form, lemmas in forms[pos].items()}


@cache
def _known() -> frozenset[str]:
    lemmas = _table("lemma_index")
    return frozenset(stem(each) for pos in ("noun", "verb", "adj", "adv") for each in lemmas[pos])


def _table(name: str) -> Any:
    lemmatizer: Any = tokens.load(parsers.find(pipelines.DEFAULT)).get_pipe("lemmatizer")
    return lemmatizer.lookups.get_table(name)
