"""Finds the values in a text."""

import re
from dataclasses import replace

from toolkit.systems.verification.values import amounts, dates
from toolkit.systems.verification.values.units import QUANTITY, convertible
from toolkit.systems.verification.values.value import Value
from toolkit.systems.verification.values.words import EMPTY, TABLES, any_of, spellings

_OPENING = amounts.OPENING | dates.OPENING
_TOKEN = re.compile(r"(?<![\w.])\.\d+|\w+")
_MARKER = re.compile(r"(?<=\[)\d+(?:, ?\d+)*\]|^\d\d?[.)](?= [^\d])", re.M)
_IDENTIFIER = re.compile(
    r"\d+(?:\.\d+){2,}|\d+(?:-\d+){2,}|(?:[A-Z]{1,5}-)?[^\W_]*\d(?:[^\W_]|\.(?=\d)|-(?=[A-Z]*\d))*"
)
_PREFIX = re.compile(r"\b(?:[A-Z][A-Za-z]*|[a-z]+[A-Z]\w*)[ -]$")
_BEFORE, _AFTER = spellings(TABLES["bounds_before"]), spellings(TABLES["bounds_after"])
_BEFORE_DATE = {"before": "under", "after": "over", "earlier than": "under", "later than": "over", "around": "about", "about": "about"}  # fmt: skip
_NEGATED = {"over": "at most", "under": "at least"}
_BOUND = re.compile(
    rf"(?<!\w)((?:no|not|never|cannot) (?:to |be )?)?({any_of(_BEFORE | _BEFORE_DATE)}) ?$", re.I
)
_BOUND_AFTER = re.compile(rf" ?({any_of(_AFTER)})(?!\w| than| ?\d)", re.I)
_THROUGH = re.compile(r" ?[-\u2013\u2014] ?|[ -]to[ -]| through | and | or ")


def find(text: str) -> list[Value]:
    """The values that a text states, in order."""
    values: list[Value] = []
    done = 0
    for token in _TOKEN.finditer(text):
        word, start = token[0], token.start()
        if start < done or (word.isalpha() and word.lower() not in _OPENING):
            continue
        if word.lower() in ("a", "an") and not _may_count(text, token.end()):
            continue
        if marker := _MARKER.match(text, start):
            done = marker.end()
        elif value := _value_at(text, start, done):
            if values and (pair := _joined(text, values[-1], value)):
                values[-1:] = pair
            else:
                values.append(value)
            done = value.end
    starts = [0, *(value.end for value in values)]
    return [_bounded(text, value, floor) for value, floor in zip(values, starts, strict=False)]


def _may_count(text: str, end: int) -> bool:
    word = _TOKEN.match(text, end + 1)
    return bool(
        word and (word[0] in QUANTITY or word[0] in amounts.OPENING or word[0] == "quarter")
    )


def _value_at(text: str, start: int, floor: int) -> Value | None:
    if text[start] == "T" and floor == start and (time := dates.time_at(text, start + 1)):
        return time
    value = dates.date_at(text, start) or dates.time_at(text, start)
    if value:
        return value
    value = amounts.amount_at(text, start)
    if value and value.start < floor:
        return None
    written = _IDENTIFIER.match(text, start)
    if written and (
        not value
        or (
            written.end() > value.end
            and not re.match(r"[-x]\d[^-]*$", text[value.end : written.end()])
        )
    ):
        return _identifier(text, start, written.end(), value)
    if value and value.name and (prefix := _PREFIX.search(text, max(floor, start - 20), start)):
        word = prefix[0][:-1]
        opens_sentence = not re.search(r"\w,? $", text[max(0, prefix.start() - 3) : prefix.start()])
        if word.lower() not in EMPTY and not (
            opens_sentence and word.istitle() and prefix[0][-1] == " "
        ):
            return _identifier(text, prefix.start(), value.end, value)
    return value


def _identifier(text: str, start: int, end: int, number: Value | None) -> Value:
    name = re.sub(r"[ -]", "", text[start:end].lower())
    others = (number, *number.others) if number else ()
    return Value(start, end, text[start:end], "identifier", name=name, others=others)


def _joined(text: str, first: Value, last: Value) -> list[Value] | None:
    """Two neighbours as a range, or with what the second says for both; None if they are apart."""
    if spaced := [other for other in first.others if other.end > last.start]:
        return [first, replace(last, others=(*last.others, *spaced))]
    link = _THROUGH.fullmatch(text, first.end, last.start)
    if not link or first.ends:
        return None
    before = text[max(0, first.start - 8) : first.start].lower()
    if (
        first.kind == "date"
        and first.text.isdigit()
        and re.fullmatch(r"\d\d", last.text)
        and link[0] != " and "
    ):
        year = int(first.text[:2] + last.text)
        last = replace(last, kind="date", date=first.date._replace(year=year))
    first, last = _completed(first, last), _completed_date(last, first)
    if (
        first.kind != last.kind
        or first.kind == "identifier"
        or not convertible(first.unit, last.unit)
    ):
        return None
    is_list = link[0] == " or " or (link[0] == " and " and not before.endswith("between "))
    if is_list or (link[0] == " to " and before.endswith(("from ", "by "))):
        return [first, last]
    start = first.start - 8 * before.endswith("between ")
    return [replace(last, start=start, text=text[start : last.end], ends=(first, last), others=())]


def _completed(first: Value, last: Value) -> Value:
    """The first of "5 to 7 days", "$2-3 million", "9-11 am" or "3-5 May", with what it leaves out."""
    if first.kind != "amount" or first.counted:
        return first
    if last.kind == "time" and not first.unit and first.number in range(1, 13):
        hours = sorted(
            (first.number % 12 * 60, first.number % 12 * 60 + 720),
            key=lambda minutes: (last.number - minutes) % 1440,
        )
        return replace(first, kind="time", number=hours[0], others=(first,))
    if last.date.day and not first.unit and first.number in range(1, last.date.day):
        return replace(
            first,
            kind="date",
            date=last.date._replace(day=int(first.number), weekday=None),
            others=(first,),
        )
    if last.kind != "amount":
        return first
    scale = next(
        (
            scale
            for scale in (1e12, 1e9, 1e6)
            if last.step * 1000 >= scale
            and first.step <= 1
            and first.number * scale <= last.number * 10
        ),
        1,
    )
    unit = first.unit or last.unit
    if (scale, unit) == (1, first.unit):
        return replace(first, counted=last.counted, per=first.per or last.per)
    return replace(
        first,
        number=first.number * scale,
        step=first.step * scale,
        unit=unit,
        per=last.per,
        counted=last.counted,
        others=(first,),
    )


def _completed_date(last: Value, first: Value) -> Value:
    """The last of "May 3-5" or "$5-10", with what it leaves out."""
    if last.kind != "amount" or last.unit:
        return last
    if first.date.day and not last.counted and last.number in range(first.date.day + 1, 32):
        return replace(
            last,
            kind="date",
            date=first.date._replace(day=int(last.number), weekday=None),
            others=(last,),
        )
    if QUANTITY.get(first.unit) == "money" and last.start - first.end == 1:
        return replace(last, unit=first.unit)
    return last


def _bounded(text: str, value: Value, floor: int) -> Value:
    start, end, bound = value.start, value.end, ""
    if before := _BOUND.search(text, max(floor, start - 28), start):
        table = (
            _BEFORE
            if value.kind == "amount"
            else _BEFORE_DATE
            if value.kind in ("date", "time")
            else {}
        )
        if bound := table.get(before[2].lower(), ""):
            start, bound = before.start(), _NEGATED.get(bound, bound) if before[1] else bound
    if value.kind == "amount" and not bound:
        if after := _BOUND_AFTER.match(text, end):
            end, bound = after.end(), _AFTER.get(after[1].lower(), "")
        elif "+" in value.text:
            bound = "at least"
    if not bound:
        return value
    others = tuple(replace(other, bound=bound) for other in value.others)
    return replace(value, start=start, end=end, text=text[start:end], bound=bound, others=others)
