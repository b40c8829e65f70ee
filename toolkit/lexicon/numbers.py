"""The values of English numerals, in figures, words or both."""

import re
from decimal import Decimal

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {
    **{word: value for value, word in enumerate(_UNITS.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
}
_GROUPS = {"dozen": 12, "hundred": 100}
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "bn": 10**9, "trillion": 10**12}
NUMBER_WORDS = frozenset({*_SMALL, *_GROUPS, *_SCALES} - {"bn"})
_FIGURES = re.compile(r"([-+]?(?:\d{1,3}(?:,\d{3})+|\d*)(?:\.\d+)?)(bn)?")


def value_of(lemma: str) -> float | None:
    """The value of a lemma such as `92_million`, `92,000,000` or `twenty-one`, or None."""
    total, group = Decimal(0), Decimal(0)
    for word in re.split(r"_|(?<=[a-z])-", lemma):
        figures = _FIGURES.fullmatch(word)
        if figures and any(map(str.isdigit, figures[1])) and len(word) < 30:
            if group:
                return None
            group += Decimal(figures[1].replace(",", "")) * _SCALES.get(figures[2], 1)
        elif word in _SMALL:
            # Only an empty place can be filled: "two three" and "nineteen ninety" are not sums.
            if group % (10 if _SMALL[word] < 10 and group % 100 >= 20 else 100):
                return None
            group += _SMALL[word]
        elif word in _GROUPS:
            group = (group or Decimal(1)) * _GROUPS[word]
        elif word in ("m", "m.") and group:
            total, group = total + group * _SCALES["million"], Decimal(0)
        elif word in _SCALES:
            total, group = total + (group or 1) * _SCALES[word], Decimal(0)
        else:
            return None
    return float(total + group)
