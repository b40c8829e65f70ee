"""Finds a field that a row says no to, and a claim affirms. A model often overlooks that no."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from toolkit.systems.verification import terms
from toolkit.systems.verification.claims.words import classes_of
from toolkit.systems.verification.lines import Line

_FIELD = re.compile(r"(?:^|(?<=; ))([^:;]+): (yes|no|true|false)(?=;|$)", re.IGNORECASE)
_DOUBT = re.compile(r"n['\u2019]t\b|\?|\b(?:if|whether|false|absen|except|exclu|un|non|dis)", re.I)


class Denial(NamedTuple):
    """`words` are in the claim, and `field` in the line's text."""

    words: tuple[int, int]
    line: Line
    field: tuple[int, int]


def denial(claim: str, ranked: Sequence[Line]) -> Denial | None:
    """Only the most relevant row counts, and only against a claim that denies nothing itself."""
    words = list(terms.WORD.finditer(claim))
    spelled = {form for word in words for form in (word[0].lower(), terms.term(word[0]) or "")}
    if _DOUBT.search(claim) or any("negation" in classes_of(each) for each in spelled):
        return None
    own = [(term, word) for word in words if (term := terms.term(word[0]))]
    said = [term for term, _ in own]
    fields = [(x, field) for x in ranked if x.is_row for field in _FIELD.finditer(x.text)]
    for line, field in fields:
        name = [*terms.terms_of(field[1])]
        at = next((n for n in range(len(said)) if name and said[n : n + len(name)] == name), None)
        if at is None or line is not ranked[0] or field[2].lower() in ("yes", "true"):
            continue
        # Another row that says yes counts too, unless the claim names what this row is about.
        rivals = (x for x, y in fields if y[1] == field[1] and y[2] != field[2])
        if all(len(x.terms & {*said}) < len(line.terms & {*said}) for x in rivals):
            return Denial(
                (own[at][1].start(), own[at + len(name) - 1][1].end()), line, field.span()
            )
    return None
