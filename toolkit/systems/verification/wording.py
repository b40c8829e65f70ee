"""How much of a claim's wording the sources have: anywhere, in its passage, in its best lines."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from toolkit.result import Row
from toolkit.systems.verification import terms
from toolkit.systems.verification.claims import Placed
from toolkit.systems.verification.lines import Line
from toolkit.systems.verification.mapping import Relatives
from toolkit.systems.verification.passages import Passage, Query
from toolkit.systems.verification.values import Finding

_CREDITS = {"synonym": 0.8, "related": 0.7, "narrower": 0.6, "broader": 0.4}
_WEIGHTS = {"PROPN": 1.0, "NOUN": 1.0, "NUM": 1.0, "VERB": 0.7, "ADJ": 0.7, "ADV": 0.3}
_NAME_WEIGHT = 1.5
_VALUE_CREDITS = {"met": 1.0, "derived": 0.7, "loose": 0.7}
_FEW = 5
_FADE = 0.75  # so that each further word of a count tells less


@dataclass(frozen=True)
class Word:
    """A word, name or value of a claim, with its support from 0 to 1 in ever fewer lines."""

    start: int
    end: int
    kind: str
    weight: float
    in_source: float
    in_passage: float
    in_best_lines: float


def query(text: str, tokens: Sequence[Row], relatives: Relatives) -> Query:
    """The terms of a claim, each with those that can stand for it."""
    found = {term: {term: 1.0} for term in terms.terms_of(text)}
    for token in tokens:
        for term in set(terms.terms_of(token["form"])) & found.keys():
            for other, relation in relatives.get(token["lemma"], {}).items():
                is_apt = relation in _CREDITS and not (_is_name(token) and relation == "broader")
                if is_apt and len(theirs := terms.terms_of(other.replace("_", " "))) == 1:
                    found[term][theirs[0]] = max(_CREDITS[relation], found[term].get(theirs[0], 0))
            found[term] |= dict.fromkeys(set(terms.terms_of(token["lemma"])[:1]), 1.0)
            if len(capitals := re.sub("[^A-Z]", "", token["form"])) > 2:  # as of "APhA"
                found[term] = dict.fromkeys(terms.terms_of(capitals), 0.9) | found[term]
    for initials, name in terms.initials(text):
        for term in found.keys() & set(terms.terms_of(name)):
            found[term][initials] = 0.9
    return found


def words(
    claim: Placed,
    tokens: Sequence[Row],
    wanted: Query,
    findings: Sequence[Finding],
    known: Collection[str],
    passage: Passage,
) -> list[Word]:
    """The words that need support, in order. Those that a question or a lead-in lent need none.

    `known` are the terms of all the sources and of the question.
    """
    held = known, _terms(passage.lines), _terms(passage.ranked[:2])
    found = [
        Word(each.value.start, each.value.end, *_kind_of(each), *_value_credits(each))
        for each in findings
    ]
    for token in tokens:
        start, end = token["start_offset"], token["end_offset"]
        own = [term for term in terms.terms_of(token["form"]) if term in wanted]
        is_value = any(x.value.start < end and start < x.value.end for x in findings)
        if own and token["pos"] in _WEIGHTS and not is_value:
            credits = (min(_credit(wanted[term], each) for term in own) for each in held)
            kind, weight = (
                ("name", _NAME_WEIGHT) if _is_name(token) else ("word", _WEIGHTS[token["pos"]])
            )
            found.append(Word(start, end, kind, weight, *credits))
    return sorted((w for w in found if claim[w.start : w.end].bounds()), key=lambda w: w.start)


def measures(text: str, own: Sequence[Word], passage: Passage) -> dict[str, float]:
    """Each is from 0 to 1."""
    total = sum(word.weight for word in own) or 1
    mine, theirs = (set(pairwise(re.findall(r"\w+", x.lower()))) for x in (text, passage.text))
    lacking = [word for word in own if not word.in_source]
    return {
        "lacking": sum(w.weight * (1 - w.in_source) for w in own) / total,
        "scattered": sum(w.weight * (1 - w.in_best_lines) for w in own) / total,
        "new_words": 1 - _FADE ** sum(word.weight for word in lacking),
        "distant_facts": 1 - _FADE ** sum(w.kind != "word" and not w.in_passage for w in own),
        "lacking_name": float(any(not any(w.in_source for w in name) for name in _names(own))),
        "lacking_number": float(any(word.kind == "number" for word in lacking)),
        "copied": len(mine & theirs) / max(len(mine), 1),
    }


def repeats(text: str, line: Line) -> bool:
    """Whether a claim is a line, word for word, or some of a row's fields with its first."""
    if not line.is_asserted:
        return False
    if line.is_row:
        own, theirs = ([*map(_spelled, each.split("; "))] for each in (text, line.words))
        return theirs[0] in own and set(own) <= set(theirs)
    return _spelled(text) in (_spelled(line.words), _spelled(line.text))


def _spelled(text: str) -> str:
    return " ".join(re.findall(r"\w+|[^\s\"'“”\u2018\u2019`*]", text.lower().rstrip(".! ")))


def _names(own: Sequence[Word]) -> list[list[Word]]:
    """The words of each name. A source that has only the surname does mention the person."""
    names: list[list[Word]] = []
    for word in (word for word in own if word.kind == "name"):
        if names and word.start - names[-1][-1].end <= 1:
            names[-1].append(word)
        else:
            names.append([word])
    return names


def _is_name(token: Row) -> bool:
    form: str = token["form"]
    is_proper = token["pos"] == "PROPN" or token["entity"] == "NORP"
    # Any word has a capital at a sentence's start.
    is_plain = (
        token["token"] == 1 and token["entity"] not in ("PERSON", "GPE") and terms.is_known(form)
    )
    return is_proper and form != form.lower() and not is_plain


def _kind_of(finding: Finding) -> tuple[str, float]:
    """A writer may count what the source only lists, as in "the two friends" or "her first"."""
    value = finding.value
    is_spelled = not any(map(str.isdigit, value.text)) and value.kind in ("amount", "ordinal")
    return (
        ("word", 1.0)
        if is_spelled and not value.unit and value.number <= _FEW
        else ("number", _NAME_WEIGHT)
    )


def _value_credits(finding: Finding) -> tuple[float, float, float]:
    credit = _VALUE_CREDITS.get(finding.status, 0.0)
    return float(credit > 0), credit, credit


def _terms(lines: Sequence[Line]) -> set[str]:
    return {term for line in lines for term in line.terms}


def _credit(stand_ins: Mapping[str, float], held: Collection[str]) -> float:
    return max((credit for term, credit in stand_ins.items() if term in held), default=0.0)
