"""Reads the number that starts at a position, with its currency, scale, unit and rate."""

import re
import unicodedata
from dataclasses import replace

from toolkit.lexicon.numbers import NUMBER_WORDS, value_of
from toolkit.systems.verification.values.units import QUANTITY, unit_at, unit_named
from toolkit.systems.verification.values.value import Date, Value
from toolkit.systems.verification.values.words import EMPTY, TABLES, any_of

_RANKS = {word: rank for rank, word in enumerate(TABLES["ordinals"].split(), 1)}
_PARTS = {"half": 2, "quarter": 4, **{word: rank for word, rank in _RANKS.items() if rank > 2}}
_TIMES = {"once": 1, "twice": 2}
_SHORT = {"k": 1e3, "m": 1e6, "mn": 1e6, "mm": 1e6, "b": 1e9, "bn": 1e9, "t": 1e12, "tn": 1e12}
_EVERY = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month", "yearly": "year", "annually": "year"}  # fmt: skip
OPENING = {*NUMBER_WORDS, *_RANKS, *_TIMES, "half", "a", "an"}

_WORD = rf"(?:{any_of(NUMBER_WORDS)})\b"
_SCALE = r"(?:dozen|hundred|thousand|million|billion|trillion)\b"
_NUMERAL = rf"""
      (?P<whole>\d{{1,3}}[ -]?(?=[¼-¾⅓-⅞])|\d{{1,3}}[ -](?=\d/\d))?
      (?:(?P<glyph>[¼-¾⅓-⅞])|(?P<above>\d)[/\u2044](?P<below>1[06]|[2-8])(?![\d/]))
    | (?:(?P<parts>{_WORD}|a)[ -])?(?P<part>{any_of(_PARTS)})s?\b(?:(?:\sof)?[ -]an?\b)?
    | (?P<figures>FIGURES)
    | (?P<words>(?:a\s(?={_SCALE}))?{_WORD}(?:(?:[ -]|(?<=hundred|housand|million)\s?and\s){_WORD}){{0,12}})
    | (?P<times>once|twice)\b | an?\b"""
_TAIL = rf"(?P<half>[ -]and[ -]a[ -]half)?(?P<scales>(?:[ \xa0-]?{_SCALE}){{0,3}})"
_GROUPED = r"\d{1,3}(?:(?:,|[\xa0\u202f\u2009]|,?\ (?=0)|(?<=000),\ )\d{3}){1,6}(?!\d)|\d{1,2}(?:,\d\d){1,3},\d{3}"
_NUMBER, _SPACED = (
    re.compile(f"(?:{_NUMERAL.replace('FIGURES', figures)}){_TAIL}", re.I | re.X)
    for figures in (
        rf"(?:{_GROUPED}|\d{{1,24}})(?:\.\d{{1,24}})?|\.\d{{1,24}}",
        r"\d{1,4}(?:,?\ ?\d{3}(?!\d)){0,6}(?:(?:\.\ ?|,)\d{1,3}(?!\d))?",
    )
)
_GAP = re.compile(r"[,.]? \d|,\d")
_ORDINAL = re.compile(rf"(\d{{1,9}})(?:st|nd|rd|th)\b|(?:(\w+ty)-)?({any_of(_RANKS)})\b", re.I)
_SIGN = re.compile(
    r"(?:(?<![\w%)])(?<!\d )([-\u2212]|minus ))?(?:((?:\b[a-z]{1,2})?[$€£¥₹₩₽]|\b[a-z]{2,3}\b)\.? ?(-)?)?$",
    re.I,
)
_ABBREVIATION = re.compile(rf"( ?)({any_of(_SHORT)})\b", re.I)
_QUALIFIER = re.compile(
    r"\+|[ -](?:business|working|calendar|consecutive|straight|full|more|additional)\b", re.I
)
_RATE = re.compile(
    rf"((?: [a-z]+){{0,3}}?)(?: ?/ ?| per | (an?|each|every) | ({any_of(_EVERY)})\b)", re.I
)
_NEXT = re.compile(r"[ -]([^\W\d_]+)\b")
_KEY = re.compile(r"[^;:.]*: ?$")
_LAST_WORD = re.compile(r"(\w+)\W?$")


def amount_at(text: str, start: int) -> Value | None:
    """The amount, rank or year at a position."""
    match = _NUMBER.match(text, start)
    value = _read(text, match) if match else None
    if match and value and match["figures"] and _GAP.match(text, match.end("figures")):
        # Tokenized text writes 3,500 as "3, 500", which may as well be two numbers.
        spaced = _SPACED.match(text, start)
        if spaced and spaced.end() > match.end() and (joined := _read(text, spaced)):
            value = replace(value, others=(*value.others, joined))
    ordinal = _ORDINAL.match(text, start)
    if ordinal and (not value or value.end < ordinal.end()):
        rank = int(ordinal[1] or _RANKS.get(ordinal[3].lower(), 0)) + (
            value_of((ordinal[2] or "").lower()) or 0
        )
        # Without a determiner, these two are more often adverbs or the unit of time.
        if rank > 2 or ordinal[1] or _word_before(text, start).lower() in _DETERMINERS:
            return Value(
                start,
                ordinal.end(),
                ordinal[0],
                "ordinal",
                rank,
                counted=_counted(text, ordinal.end()),
            )
    return value


_DETERMINERS = ("the", "a", "his", "her", "its", "their", "our", "your", "my", "s")


def _read(text: str, match: re.Match[str]) -> Value | None:
    if not (numeral := _numeral(match)):
        return None
    (number, step), (start, end) = numeral, match.span()
    sign = _SIGN.search(text, max(0, start - 10), start) if match["figures"] else None
    unit, others = "", []
    if sign and QUANTITY.get(unit_named(sign[2] or "")) == "money":
        unit, start = unit_named(sign[2]), sign.start()
    if sign and (unit or not sign[2]) and (sign[1] or sign[3]):
        number, start = -number, sign.start()
    if match["figures"] and (short := _ABBREVIATION.match(text, end)):
        letters, scale = short[2], _SHORT[short[2].lower()]
        if (
            unit
            or letters in ("k", "K", "M", "B", "bn", "mn", "tn")
            and (not short[1] or len(letters) > 1)
        ):
            number, step, end = number * scale, step * scale, short.end()
        elif short[0] == "m":
            others.append(
                Value(start, end + 1, text[start : end + 1], "amount", number * scale, step * scale)
            )
    qualifier = _QUALIFIER.match(text, end)
    after, after_end = unit_at(text, qualifier.end() if qualifier else end)
    if after == "inch" and text[after_end - 1] in '"”' and step == 1:
        after = ""
    if after and (not unit or QUANTITY[after] == "money"):
        unit, end = after, after_end
    counted = "" if unit else "times" if match["times"] else _counted(text, end)
    per, between, end = _rate(text, end)
    if not _is_number(text, match, unit, counted, per):
        return None
    if (
        not unit
        and not match["scales"]
        and (match["part"] or (number < 1 and (match["above"] or match["glyph"])))
    ):
        number, step, unit = number * 100, 5, "percent"
    elif (
        not unit
        and not counted
        and (
            key := _KEY.search(text, max(0, start - 40), start)
            if text[max(0, start - 2) : start] == ": "
            else None
        )
    ):
        unit, scale = _unit_in(key[0])
        number, step = number * scale, step * scale
    value = Value(
        start,
        end,
        text[start:end],
        "amount",
        number,
        step,
        unit,
        per,
        between or counted,
        others=tuple(others),
    )
    if unit or value.text != match["figures"]:
        return value
    before = _word_before(text, start)
    if len(value.text) == 4 and step == 1 and 1000 <= number <= 2100:
        year = Value(start, end, value.text, "date", date=Date(year=int(number)))
        is_dated = before.lower() in ("in", "since", "until", "year", *_DETERMINERS)
        is_count = not is_dated and (number < 1700 or (number % 100 == 0 and bool(counted)))
        return replace(value, others=(year,)) if is_count else replace(year, others=(value,))
    return replace(value, name=before.lower() + value.text)


def _numeral(match: re.Match[str]) -> tuple[float, float] | None:
    """The number that is written, and what its last digit is worth."""
    number: float | None = 1
    step = 1.0
    if match["figures"]:
        figures = re.sub(r",(?=\d\d?$)", ".", match["figures"])
        figures = re.sub(r"[,\s]", "", figures)
        number, step = float(figures), 10.0 ** -len(figures.partition(".")[2])
    elif match["words"]:
        words = [
            word for word in re.split(r"[\s-]", match["words"].lower()) if word not in ("a", "and")
        ]
        number = value_of("_".join(words))
        step = (value_of(words[-1]) or 1) if words[-1].endswith("llion") else 1
    elif match["part"]:
        number, step = (
            (value_of((match["parts"] or "").lower()) or 1) / _PARTS.get(match["part"].lower(), 1),
            0.05,
        )
    elif match["glyph"] or match["above"]:
        part = (
            unicodedata.numeric(match["glyph"])
            if match["glyph"]
            else int(match["above"]) / int(match["below"])
        )
        number, step = int((match["whole"] or "0").strip(" -")) + part, 0.05
    elif match["times"]:
        number = _TIMES.get(match["times"].lower())
    if number is None:
        return None
    if match["half"]:
        number, step = number + 0.5, 0.1
    scale = value_of("_".join(re.findall(r"\w+", match["scales"].lower()))) or 1
    return number * scale, step * scale


def _is_number(text: str, match: re.Match[str], unit: str, counted: str, per: str) -> bool:
    """Whether a word is meant as a number, unlike those of "no one", "the first half" and "a third man"."""
    word, start = match[0].lower(), match.start()
    if match["figures"]:
        return True
    before = _word_before(text, start).lower()
    if word in ("a", "an"):
        return (
            QUANTITY.get(unit) in ("time", "mass", "length")
            and unit not in ("second", "foot", "yard")
            and before not in ("of", "such", "what")
        )
    if word == "one":
        is_pronoun = before in ("no", "the", "this", "that", "which", "any", "each", "every")
        return bool(unit or (counted and not is_pronoun and not counted.startswith("another")))
    if match["part"]:
        if match["part"].lower() == "half":
            return (
                before not in (*_RANKS, "the", "other", "last")
                and not text.startswith("-", match.end())
                or bool(unit)
            )
        is_plural = match["parts"] not in (None, "a", "A")
        return bool(match["parts"]) and (
            text.startswith(" of", match.end("part"))
            or (is_plural and "-" in word)
            or before == "by"
        )
    return word != "once" or bool(per)


def _rate(text: str, end: int) -> tuple[str, str, int]:
    """The unit of a rate such as "600 requests per minute", the words before it, and its end."""
    if rate := _RATE.match(text, end):
        per, after = (
            (_EVERY.get(rate[3].lower(), ""), rate.end()) if rate[3] else unit_at(text, rate.end())
        )
        words = rate[1].split()
        is_past = re.match(r" (?:later|earlier|ago|after|before)\b", text[after : after + 9])
        is_near = (
            len(words) < 2 if rate[2] or rate[3] else not EMPTY.intersection(words) - {"of", "per"}
        )
        if per and is_near and not is_past and not (rate[2] and EMPTY.intersection(words)):
            return per, " ".join(words), after
    return "", "", end


def _counted(text: str, end: int) -> str:
    words: list[str] = []
    while len(words) < 3 and (word := _NEXT.match(text, end)) and word[1].lower() not in EMPTY:
        words.append(word[1])
        end = word.end()
    return " ".join(words)


def _unit_in(key: str) -> tuple[str, float]:
    """The unit and the scale that a field's key names, as "revenue (USD millions): " does."""
    words = re.findall(r"[^\W\d]+|[%$€£]", re.sub(r"\bper \w+", "", key.replace("_", " ")))
    scales = [
        value_of(word.lower().removesuffix("s"))
        for word in words
        if re.match(_SCALE, word.lower().removesuffix("s"))
    ]
    # In the singular, "day: 3" and "year: 2020" name no unit.
    units = [
        unit_named(word)
        for word in words
        if QUANTITY.get(unit_named(word)) != "time" or word.lower() != unit_named(word)
    ]
    if "m" in words and any(QUANTITY.get(unit) == "money" for unit in units):
        scales.append(1e6)
    return next(filter(None, units), ""), next(filter(None, scales), 1)


def _word_before(text: str, start: int) -> str:
    match = _LAST_WORD.search(text, max(0, start - 20), start)
    return match[1] if match else ""
