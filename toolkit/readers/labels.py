"""The spellings of labels. What an integer means is never guessed."""

import re
from collections.abc import Collection, Mapping, Sequence

from toolkit.errors import UsageError
from toolkit.readers.records import Unreadable, simplified, whole_number_text

LABELS = ("entailment", "neutral", "contradiction", "not_entailment")
_UNLABELLED = ("", "-", "-1", "undef", "hidden")
_NEGATIONS = ("!", "~", "-", "¬")  # punctuation that cannot be passed over
_SPELLINGS = {
    spelling: label
    for label, spellings in {
        "entailment": "entailment entails entailed entail e true yes y",
        "neutral": "neutral unknown n",
        "contradiction": "contradiction contradictory contradicts contradict c",
        "not_entailment": "notentailment nonentailment noentailment notentailed notentails "
        "false no",
    }.items()
    for spelling in spellings.split()
}


class Labels:
    """Reads one file's labels: `spelling` for each row, then `meanings` once all are seen."""

    def __init__(self, names: Sequence[str] | None, mapped: Mapping[str, str] | None = None) -> None:
        self._mapped = {word.casefold(): label for word, label in (mapped or {}).items()}
        self._names = None if names is None else [simplified(name) for name in names]
        self._seen: set[str] = set()

    def spelling(self, value: object) -> str | None:
        """A label's standard spelling; None if unlabelled. Raises ValueError if it is unknown."""
        text = whole_number_text(value)
        text = self._mapped.get(text.casefold(), text)
        if text.lower() in _UNLABELLED:
            return None
        if re.fullmatch(r"[0-9]{1,9}", text):
            text = self._name_of(int(text))
        word = simplified(text)
        if word not in _SPELLINGS or text.startswith(_NEGATIONS):
            raise ValueError(f"unknown label {text[:40]!r}")
        self._seen.add(word)
        return word

    def meanings(self) -> dict[str, str]:
        """The label that each spelling stands for in this file."""
        return meanings(self._seen & _SPELLINGS.keys())

    def _name_of(self, number: int) -> str:
        if not self._names:
            raise Unreadable(
                f"has integer labels, such as {number}, whose meaning differs from source to "
                "source. Name them in order from 0 with --labels, as in --labels "
                "entailment,neutral,contradiction or --labels entailment,not_entailment."
            )
        if number >= len(self._names):
            raise ValueError(
                f"the label {number} is beyond the {len(self._names)} that are named "
                "(--labels names them from 0)"
            )
        self._seen.update(self._names)
        return self._names[number]


def meanings(spellings: Collection[str]) -> dict[str, str]:
    """What spellings mean in each other's company: beside UNKNOWN, NO is a contradiction."""
    found = {word: _SPELLINGS[word] for word in spellings}
    if "n" in found and found.keys() & {"y", "yes"}:
        found["n"] = "not_entailment"
    if "neutral" in found.values() and "contradiction" not in found.values():
        found.update({word: "contradiction" for word in ("no", "false") if word in found})
    return found


def is_spelling(text: str) -> bool:
    """Whether a word is known as a label."""
    return simplified(text) in _SPELLINGS


def named(names: str | Sequence[str]) -> list[str]:
    """The labels that --labels gives for 0, 1 and so on."""
    words = [simplified(n) for n in (names.split(",") if isinstance(names, str) else names)]
    if len(words) < 2 or not all(word in _SPELLINGS for word in words):
        raise UsageError(
            f"--labels is {names!r}. Give two or more of {', '.join(LABELS)}, in order from 0."
        )
    return [meanings(words)[word] for word in words]


def mapping(given: str | Mapping[object, str]) -> dict[str, str]:
    """The label that --label-map gives each word."""
    if isinstance(given, str):
        given = dict(part.rpartition("=")[::2] for part in given.split(","))
    found = {whole_number_text(word): simplified(str(label)) for word, label in given.items()}
    if "" in found or not all(label in _SPELLINGS for label in found.values()):
        raise UsageError(
            f"--label-map takes WORD=LABEL,... where each LABEL is one of {', '.join(LABELS)}."
        )
    return {word: meanings(found.values())[label] for word, label in found.items()}
