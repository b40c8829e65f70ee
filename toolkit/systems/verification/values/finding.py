"""Finds the values in a text."""

import re
from dataclasses import replace

from toolkit.systems.verification.values import dates, numerals
from toolkit.systems.verification.values.amounts import amount_at
from toolkit.systems.verification.values.ranges import joined
from toolkit.systems.verification.values.units import QUANTITY
from toolkit.systems.verification.values.value import Value
from toolkit.systems.verification.values.words import EMPTY, TABLES, any_of, spellings

_OPENING = numerals.OPENING | dates.OPENING
_AFTER_ARTICLE = {*QUANTITY, *numerals.OPENING, "quarter", "decade"}
_TOKEN = re.compile(r"(?<![\w.])\.\d+|[^\W_]+")
_MARKER = re.compile(r"(?<=\[)\d+(?:, ?\d+){0,9}\]|^\d\d?[.)](?= \D)", re.M)  # citations, lists
_IDENTIFIER = re.compile(
    r"\d+(?:-\d+){2,9}|[^\W_\d]*\d(?:[^\W_]|\.(?=\d)|-(?=[A-Z]{1,9}\d)){0,200}"
)
_GLUE = re.compile(r"[Tx]\d")  # "2024-05-02T10:30" and "10x20" are two values each
_LABEL = re.compile(r"\b([A-Z][A-Za-z]*|[a-z]+[A-Z]\w*)([ -])$")
_BEFORE, _AFTER, _BEFORE_DATE = (
    spellings(TABLES["bounds"][key]) for key in ("before", "after", "dates")
)
_NEGATED = {"over": "at most", "under": "at least"}
_BOUND = re.compile(
    rf"(?<!\w)((?:no|not|never|cannot) (?:to |be )?)?({any_of(_BEFORE | _BEFORE_DATE)}) ?$", re.I
)
_BOUND_AFTER = re.compile(rf" ?({any_of(_AFTER)})(?!\w| than| ?[$€£]?\d)", re.I)


def find(text: str) -> list[Value]:
    """The values that a text states, in order."""
    values: list[Value] = []
    done = 0
    for token in _TOKEN.finditer(text):
        word, start = token[0].lower(), token.start()
        if word in ("a", "an"):
            following = _TOKEN.match(text, token.end() + 1)
            word = "one" if following and following[0] in _AFTER_ARTICLE else word
        if word.isalpha() and word not in _OPENING:
            continue
        if marker := _MARKER.match(text, start):
            done = max(done, marker.end())
        while start >= done or (done < token.end() and _GLUE.match(text, done)):
            if not (value := _value_at(text, start if start >= done else done + 1, done)):
                break
            values[-1:] = joined(text, values[-1], value) if values else [value]
            done = value.end
    floors = [0, *(value.end for value in values)]
    return [_bounded(text, value, floor) for value, floor in zip(values, floors, strict=False)]


def _value_at(text: str, start: int, floor: int) -> Value | None:
    if moment := dates.date_at(text, start) or dates.time_at(text, start):
        return moment
    value = amount_at(text, start)
    if value and value.start < floor:
        return None
    written = _IDENTIFIER.match(text, start)
    if written and (not value or (written.end() > value.end and not _GLUE.match(text, value.end))):
        value = _identifier(text, start, written.end(), value)
    is_bare = value and (value.name or value.text.isdigit())
    if value and is_bare and (label := _LABEL.search(text, max(floor, start - 20), start)):
        word = label[1]
        if label[2] == "-":  # "A-1042", but not "Mid-2019"
            is_label = value.kind != "date" or word.isupper()
        else:  # "the Aero 13", but not "Take 2"
            is_inside = re.search(r"\w,? $", text[max(0, label.start() - 3) : label.start()])
            is_name = bool(is_inside or not word.istitle()) and word.lower() not in EMPTY
            is_label = is_name and value.kind == "amount"
        if is_label:
            return _identifier(text, label.start(), value.end, value)
    return value


def _identifier(text: str, start: int, end: int, number: Value | None) -> Value:
    name = re.sub(r"[ -]", "", text[start:end].lower())
    others = (number, *number.others) if number else ()
    return Value(start, end, text[start:end], "identifier", name=name, others=others)


def _bounded(text: str, value: Value, floor: int) -> Value:
    start, end, bound = value.start, value.end, ""
    table = {"amount": _BEFORE, "date": _BEFORE_DATE, "time": _BEFORE_DATE}.get(value.kind, {})
    before = _BOUND.search(text, max(floor, start - 28), start)
    if before and (bound := table.get(before[2].lower(), "")):
        start, bound = before.start(), _NEGATED.get(bound, bound) if before[1] else bound
    elif value.kind == "amount" and (after := _BOUND_AFTER.match(text, end)):
        end, bound = after.end(), _AFTER.get(after[1].lower(), "")
    elif "+" in value.text:
        bound = "at least"
    if not bound:
        return value
    others = tuple(replace(other, bound=bound) for other in value.others)
    ends = (
        tuple(replace(each, bound=bound) for each in value.ends) if bound == "about" else value.ends
    )
    value = replace(value, start=start, end=end, text=text[start:end])
    return replace(value, bound=bound, others=others, ends=ends)
