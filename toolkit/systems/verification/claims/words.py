"""One sentence's parse, with the classes of its words."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from toolkit.parsing import english

Rows = Iterable[Mapping[str, Any]]

WH = "what when where which who whom whose why how whether"

_FUNCTION_TAGS = {
    "CC",
    "DT",
    "EX",
    "IN",
    "MD",
    "PDT",
    "POS",
    "PRP",
    "PRP$",
    "RP",
    "TO",
    "WDT",
    "WP",
    "WRB",
}
_SHORT_FORMS = {"n't": "not", "'m": "be", "'re": "be", "'ve": "have", "ca": "can", "wo": "will"}


@dataclass(frozen=True)
class Word:
    """`form` and `lemma` are in lower case. `head` is another word's `token`."""

    token: int
    head: int | None
    form: str
    lemma: str
    tag: str
    dep: str
    start: int
    end: int
    is_capitalised: bool

    def among(self, *classes: str) -> bool:
        """Whether it is in one of these classes of `words.toml`."""
        return not (classes_of(self.lemma) | classes_of(self.form)).isdisjoint(classes)

    def is_in(self, words: str) -> bool:
        """Whether its form or lemma is one of these, which spaces separate."""
        return not {self.form, self.lemma}.isdisjoint(words.split())

    @property
    def is_word(self) -> bool:
        """Whether it is more than punctuation."""
        return any(map(str.isalnum, self.form)) or self.tag == "$" or self.form == "%"

    @property
    def is_finite(self) -> bool:
        """Whether it is a verb with a tense."""
        return self.tag in ("VBD", "VBP", "VBZ", "MD")

    @property
    def is_subject(self) -> bool:
        """Whether it heads the subject of a clause."""
        return self.dep in ("nsubj", "nsubjpass", "csubj", "expl")

    @property
    def is_number(self) -> bool:
        """Whether it is a number or holds a digit."""
        return bool(re.search(r"\d", self.form)) or (self.tag == "CD" and self.form != "one")

    @property
    def is_content(self) -> bool:
        """Whether it may speak of the world, and not only of the conversation."""
        is_classed = bool(classes_of(self.lemma) or classes_of(self.form))
        return self.is_word and not (is_classed or self.tag in _FUNCTION_TAGS or self.tag == "UH")


Words = Sequence[Word]


def read(rows: Rows) -> list[Word]:
    """The words in the rows that `toolkit.parsing.tokens.parse` gives for one text."""
    return [
        Word(
            *(row["token"], row["head"], form := row["form"].lower()),
            _SHORT_FORMS.get(form, row["lemma"].lower()),
            *(row["tag"], row["dep"], row["start_offset"], row["end_offset"]),
            row["form"][:1].isupper(),
        )
        for row in rows
    ]


def subtree(head: Word, words: Words) -> list[Word]:
    """A word with all that depends on it, in order."""
    inside, size = {head.token}, 0
    while size < len(inside):
        size = len(inside)
        inside |= {word.token for word in words if word.head in inside}
    return [word for word in words if word.token in inside]


def bare(words: Words) -> list[Word]:
    """Without punctuation."""
    return [word for word in words if word.is_word]


def has_class(words: Words, *classes: str) -> bool:
    """Whether a word is in one of these classes."""
    return any(word.among(*classes) for word in words)


def has(words: Words, wanted: str) -> bool:
    """Whether a word is one of those wanted, which spaces separate."""
    return any(word.is_in(wanted) for word in words)


def is_instruction(words: Words) -> bool:
    """Whether it is an imperative, whose verb the parser often takes for a noun."""
    first, after = words[0], words[1:2]
    is_verb = "verb" in english.parts_of_speech(first.form) and not re.search(
        "(?:s|ed|ing)$", first.form
    )
    if is_verb and (first.tag == "VB" or any(word.tag in ("DT", "PRP$") for word in after)):
        return True
    subjects = {word.head for word in words if word.is_subject}
    return any(
        w.head is None
        and w.tag in ("VB", "VBP")
        and w.token not in subjects
        and "verb" in english.parts_of_speech(w.form)
        for w in words
    )


def has_statement(words: Words) -> bool:
    """Whether a main clause has a subject and a verb."""
    verbs = {
        word.token
        for word in words
        if word.tag.startswith(("VB", "MD")) and word.dep not in ("relcl", "acl", "advcl", "pcomp")
    }
    return has_clause(words) and any(word.is_subject and word.head in verbs for word in words)


def has_clause(words: Words) -> bool:
    """Whether there is a verb with a tense."""
    return any(word.is_finite for word in words)


def classes_of(word: str) -> frozenset[str]:
    """The classes of a lemma."""
    return _classes().get(word, frozenset())


@cache
def _classes() -> dict[str, frozenset[str]]:
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    classes: dict[str, frozenset[str]] = {}
    for name, words in listed.items():
        for word in words.split():
            classes[word] = classes.get(word, frozenset()) | {name}
    return classes
