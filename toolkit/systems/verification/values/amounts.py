"""Reads the number that starts at a position, with its currency, unit and rate."""

import re
from dataclasses import replace

from toolkit.lexicon.numbers import value_of
from toolkit.systems.verification.values.numerals import LENIENT, NUMERAL, OPENING, SCALE, number_of
from toolkit.systems.verification.values.units import QUANTITY, unit_at, unit_named
from toolkit.systems.verification.values.value import Date, Value
from toolkit.systems.verification.values.words import EMPTY, RANKS, TABLES, any_of, listed

_DETERMINERS = listed("determiners")
_NOT_COUNTED = (EMPTY | OPENING) - {"of", "per"}
_SHORT, _EVERY = TABLES["scales"], TABLES["rates"]
_GAP = re.compile(r"[,.]? \d|,\d")
_ORDINAL = re.compile(rf"(\d{{1,9}})(?:st|nd|rd|th)\b|(?:(\w{{3,5}}ty)-)?({any_of(RANKS)})\b", re.I)
_CURRENCY = re.compile(r"((?:\b[a-z]{1,2})?[$€£¥₹₩₽]|\b[a-z]{2,3}\b)\.?\s?(-)?$", re.I)
_MINUS = re.compile(r"(?<![\w%)-])(?<!\d )(?:[-\u2212]|minus )$")
_ABBREVIATION = re.compile(rf" ?({any_of(_SHORT)})\b", re.I)
_QUALIFIER = re.compile(rf"\+|[ -](?:{any_of(listed('qualifying'))})\b", re.I)
_RATE = re.compile(
    rf"(?P<words>(?: [a-z]+){{0,3}}?)(?: ?/ ?| per )"
    rf"|(?P<word> [a-z]+)?? (?:(?:an?|each|every) |(?P<adverb>{any_of(_EVERY)})\b)",
    re.I,
)
_RELATIVE = re.compile(r" (?:later|earlier|ago|after|before)\b")
_NEXT = re.compile(r"[ -]([^\W\d_]+)\b")
_KEY = re.compile(r"[^;:.]*: $")
_LAST_WORD = re.compile(r"\b(\w+)\W?$")


def amount_at(text: str, start: int) -> Value | None:
    """The amount, rank or year at a position."""
    match = NUMERAL.match(text, start)
    value = _amount(text, match) if match else None
    if match and value and match["figures"] and _GAP.match(text, match.end("figures")):
        lenient = LENIENT.match(text, start)
        if lenient and lenient.end() > match.end() and (joined := _amount(text, lenient)):
            value = replace(value, others=(*value.others, joined))
    ordinal = _ORDINAL.match(text, start)
    if ordinal and (not value or value.end < ordinal.end()):
        figures, tens, word = (group.lower() for group in ordinal.groups(""))
        rank, end = int(figures or RANKS.get(word, 0)) + (value_of(tens) or 0), ordinal.end()
        # Without a determiner, "first" and "second" are more often adverbs or the unit of time.
        before, counted = _word_before(text, start), _counted(text, end)
        if rank > 2 or figures or (before in _DETERMINERS and (counted or before != "a")):
            return Value(start, end, ordinal[0], "ordinal", rank, counted=counted)
    return value


def _amount(text: str, match: re.Match[str]) -> Value | None:
    if not (numeral := number_of(match)):
        return None
    value = Value(*match.span(), "", "amount", *numeral)
    value = _measured(text, _signed(text, value) if match["figures"] else value)
    if not match["figures"] and not _is_number(text, match, value):
        return None
    value = replace(value, text=text[value.start : value.end])
    if value.unit:
        return value
    if (match["part"] or (match["fraction"] and value.number < 1)) and not match["scales"]:
        return replace(value, number=value.number * 100, step=5, unit="percent")
    if match["times"]:
        return replace(value, counted="times")
    if value.text != match["figures"]:
        return value
    before = _word_before(text, value.start)
    value = replace(value, name=before + value.text)
    if len(value.text) != 4 or value.step != 1 or not 1000 <= value.number <= 2100:
        return value
    year = Value(value.start, value.end, value.text, "date", date=Date(year=int(value.number)))
    may_count = value.number < 1700 or (value.number % 100 == 0 and value.counted)
    if may_count and before not in ("in", "since", "until", "year", *_DETERMINERS):
        return replace(value, others=(year,))
    return replace(year, others=(value,))


def _signed(text: str, value: Value) -> Value:
    """Figures with the currency and the minus before them, and a scale such as "bn" after them."""
    sign = _CURRENCY.search(text, max(0, value.start - 6), value.start)
    if sign and QUANTITY.get(unit := unit_named(sign[1])) == "money":
        number = -value.number if sign[2] else value.number
        value = replace(value, start=sign.start(), number=number, unit=unit)
    if minus := _MINUS.search(text, max(0, value.start - 6), value.start):
        value = replace(value, start=minus.start(), number=-value.number)
    if short := _ABBREVIATION.match(text, value.end):
        scale = _SHORT.get(short[1].lower(), 1)
        scaled = replace(
            value, end=short.end(), number=value.number * scale, step=value.step * scale
        )
        if value.unit or short[0] in ("k", "K", "M", "B") or short[1].endswith("n"):
            return scaled
        if short[0] == "m":  # metres or millions
            return replace(value, others=(scaled,))
    return value


def _measured(text: str, value: Value) -> Value:
    """A number with its unit and its rate, which may also stand in the key of its field."""
    qualifier = _QUALIFIER.match(text, value.end)
    unit, end = unit_at(text, qualifier.end() if qualifier else value.end)
    is_quotation_mark = text[end - 1] in '"”' and value.step == 1
    if not unit or is_quotation_mark or (value.unit and QUANTITY[unit] != "money"):
        unit, end = value.unit, value.end
    counted, scale = "" if unit else _counted(text, end), 1.0
    per, between, end = _rate(text, end)
    if text.endswith(": ", 0, value.start) and (
        key := _KEY.search(text, max(0, value.start - 60), value.start)
    ):
        measure, per_word, rest = key[0].replace("_", " ").partition(" per ")
        per = per or _rate(per_word + rest, 0)[0]
        if not unit and not counted:
            unit, scale = _unit_in(measure + rest.partition(" ")[2])
    number, step, counted = value.number * scale, value.step * scale, between or counted
    return replace(value, end=end, number=number, step=step, unit=unit, per=per, counted=counted)


def _is_number(text: str, match: re.Match[str], value: Value) -> bool:
    """Whether words are a number, unlike those of "no one", "the first half" and "a third man"."""
    word, before = match[0].lower(), _word_before(text, match.start())
    if word in ("a", "an"):
        is_measure = QUANTITY.get(value.unit) in ("time", "mass", "length")
        return is_measure and value.unit not in ("second", "foot", "yard") and before != "of"
    if value.unit or value.per or not (match["part"] or word in ("one", "once")):
        return bool(not match["part"] or match["parts"] or word.startswith("half"))
    if word == "one":
        is_pronoun = before in listed("before_pronoun") or re.match(
            r"another|\w+ed\b", value.counted
        )
        return bool(value.counted) and not is_pronoun
    if word.startswith("half"):
        return before not in (*RANKS, "the", "other", "last") and not text.startswith(
            "-", value.end
        )
    is_share = text.startswith(" of", match.end("part")) or "-" in word or before == "by"
    return bool(match["parts"]) and is_share


def _rate(text: str, end: int) -> tuple[str, str, int]:
    """The unit of a rate such as "600 requests per minute", the words before it, and its end."""
    if rate := _RATE.match(text, end):
        per, after = unit_at(text, rate.end())
        if rate["adverb"]:
            per, after = _EVERY.get(rate["adverb"].lower(), ""), rate.end()
        words = (rate["words"] or rate["word"] or "").split()
        is_apart = _NOT_COUNTED.intersection(words) or _RELATIVE.match(text, after)
        if QUANTITY.get(per, "money") not in ("money", "share") and not is_apart:
            return per, " ".join(words), after
    return "", "", end


def _counted(text: str, end: int) -> str:
    words: list[str] = []
    while len(words) < 3 and (word := _NEXT.match(text, end)) and word[1].lower() not in EMPTY:
        words.append(word[1])
        end = word.end()
    return " ".join(words)


def _unit_in(key: str) -> tuple[str, float]:
    """The unit and the scale that a key names, as "revenue (USD millions)" does."""
    # In the singular, "day" and "year" name no unit.
    named = {word: unit_named(word) for word in re.findall(r"°?[^\W\d]+|[%$€£]", key)}
    units = [
        unit for word, unit in named.items() if QUANTITY.get(unit) != "time" or word.lower() != unit
    ]
    scale = re.search(rf"\b{SCALE}|(?<=[$€£])(?:{any_of(_SHORT)})\b", key.lower())
    factor = _SHORT.get(scale[0]) or value_of(scale[0]) if scale else None
    return next(filter(None, units), ""), factor or 1


def _word_before(text: str, start: int) -> str:
    match = _LAST_WORD.search(text, max(0, start - 20), start)
    return match[1].lower() if match else ""
