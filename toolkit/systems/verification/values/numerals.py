"""Reads a numeral: figures, words or a fraction, with its scale."""

import re
import unicodedata

from toolkit.lexicon.numbers import NUMBER_WORDS, value_of
from toolkit.systems.verification.values.words import RANKS, any_of

_PARTS = {"half": 2, "quarter": 4, **{word: rank for word, rank in RANKS.items() if rank > 2}}
_TIMES = {"once": 1, "twice": 2}
OPENING = {*NUMBER_WORDS, *RANKS, *_TIMES, "half"}

_WORD = rf"(?:{any_of(NUMBER_WORDS)})\b"
SCALE = r"(?:dozen|hundred|thousand|million|billion|trillion)"


def _pattern(figures: str) -> re.Pattern[str]:
    return re.compile(
        rf"""(?: (?:(?P<whole>\d{{1,3}})(?:[ ]?(?=[¼-¾⅓-⅞])|[ -]))?
                 (?P<fraction>[¼-¾⅓-⅞]|\d[/\u2044](?:1[06]|[2-8])(?![\d/]))
               | (?:(?P<parts>{_WORD}|a)[ -])?(?P<part>{any_of(_PARTS)})s?\b(?:(?:\sof)?[ -]an?\b)?
               | (?P<figures>{figures})
               | (?P<words>(?:a\s(?={SCALE}))?{_WORD}
                   (?:(?:[ -]|(?<=hundred|housand|million)\sand\s){_WORD}){{0,12}})
               | (?P<times>once|twice|an?)\b )
            (?P<half>[ -]and[ -](?:a[ -])?half)?(?P<scales>(?:[ \xa0-]?{SCALE}\b){{0,3}})""",
        re.I | re.X,
    )


# A plain space joins a group of digits only where the group cannot stand alone, as in "3, 000".
NUMERAL = _pattern(
    r"""(?: \d{1,3}(?:(?:[,\xa0\u202f\u2009]|,?\ (?=0))\d{3}){1,6}(?!\d)
          | \d\d?(?:,\d\d){1,3},\d{3} | \d{1,24} ) (?:\.\d{1,24})? | \.\d{1,24}"""
)
# Tokenized text writes 3,500 as "3, 500" and 98.7 as "98. 7", and much of Europe writes "98,7".
LENIENT = _pattern(r"\d{1,4}(?:,?\ ?\d{3}(?!\d)){0,6}(?:(?:\.\ ?|,)\d{1,3}(?!\d))?")


def number_of(match: re.Match[str]) -> tuple[float, float] | None:
    """The number that a pattern matched, and what its last digit is worth."""
    number: float | None
    step: float | None
    if figures := match["figures"]:
        figures = re.sub(r"[,\s]", "", re.sub(r",(?=\d\d?$)", ".", figures))
        number, step = float(figures), 10.0 ** -len(figures.partition(".")[2])
    elif match["words"]:
        number = _spelled(match["words"])
        step = _spelled(match["words"].split()[-1]) if match["words"].endswith("llion") else None
    elif part := match["part"]:
        number, step = (_spelled(match["parts"] or "") or 1) / _PARTS.get(part.lower(), 1), 0.05
    elif fraction := match["fraction"]:
        share = (
            int(fraction[0]) / int(fraction[2:]) if fraction[1:] else unicodedata.numeric(fraction)
        )
        number, step = int(match["whole"] or 0) + share, 0.05
    else:
        number, step = _TIMES.get(match["times"].lower(), 1), 1
    if number is None:
        return None
    if match["half"]:
        number, step = number + 0.5, 0.1
    scale = _spelled(match["scales"]) or 1
    return number * scale, (step or 1) * scale


def _spelled(words: str) -> float | None:
    return value_of("_".join(re.findall(r"\b(?!a\b|and\b)\w+", words.lower()))) if words else None
