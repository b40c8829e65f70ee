"""Takes from a judge the work that rules have done: it need not convert, round or reckon."""

import re
from collections.abc import Sequence
from dataclasses import replace

from toolkit.systems.verification import values
from toolkit.systems.verification.values import Finding

_FIGURE = re.compile(r"[$€£¥]?\d")
_BY = re.compile(r"\bby $")
_COMPARING = re.compile(r" (?:\w+ )?(?:more|less|fewer|\w+er)\b.*\bthan\b")


def restated(claim: str, findings: Sequence[Finding]) -> str:
    """A claim with the source's notation for each value that the source has in another.

    A difference that has been worked out is left out, so the judge says only which way it goes.
    """
    for each in sorted(findings, key=lambda each: -each.value.start):
        before, after = claim[: each.value.start], claim[each.value.end :]
        if each.given and (notation := _in_its_notation(each.value, each.given)):
            claim = before + notation + after
        elif (
            each.status == "derived"
            and not each.value.ends
            and (_BY.search(before) or _COMPARING.match(after))
        ):
            claim = _BY.sub("", before).rstrip() + after
    return claim


def _in_its_notation(stated: values.Value, given: values.Value) -> str | None:
    """The source's words for the very same value, if its figures or its unit are others."""
    text = given.text
    if given.bound and not stated.bound and (figure := _FIGURE.search(text)):
        given, text = replace(given, bound=""), text[figure.start() :]
    is_same = values.follows(stated, given) and values.follows(given, stated)
    own, theirs = (re.findall(r"\d+", each) for each in (stated.text, text))
    is_plain = stated.kind == "amount" and not (stated.unit and given.unit)
    return text if is_same and theirs and own != theirs and not is_plain else None
