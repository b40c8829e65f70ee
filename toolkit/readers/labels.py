"""The spellings of labels. What an integer means is never guessed."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence

from toolkit.errors import UsageError
from toolkit.readers.records import Unreadable, cell_text, simplified, whole_number_text

LABELS = ("entailment", "neutral", "contradiction", "not_entailment")
_UNLABELLED = ("", "-", "-1", "undef", "hidden")
_NEGATIONS = ("!", "~", "-", "¬")  # punctuation that cannot be passed over
_SPELLINGS = {
    spelling: label
    for label, spellings in {
        "entailment": "entailment entails entailed entail e true yes y supports supported support "
        "consistent faithful factual attributable grounded correct",
        "neutral": "neutral unknown n notenoughinfo notenoughinformation notenoughevidence nei "
        "noinfo",
        "contradiction": "contradiction contradictory contradicts contradict contradicted c "
        "refutes refuted refute",
        "not_entailment": "notentailment nonentailment noentailment notentailed notentails "
        "false no unsupported notsupported inconsistent notconsistent unfaithful notfaithful "
        "nonfactual notfactual notattributable ungrounded notgrounded hallucinated hallucination "
        "incorrect",
    }.items()
    for spelling in spellings.split()
}
# FactCC's labels. Anywhere but in a column of labels they say whether an answer is right.
_EVERYDAY = ("correct", "incorrect")
_NO_LABEL = ("", "unlabelled", "unlabeled", "none")  # in --label-map, simplified: `-` is one too


class UnknownLabel(ValueError):
    """A word that --label-map could explain."""

    def __init__(self, word: str) -> None:
        self.word = word[:40]
        super().__init__(f"unknown label {self.word!r}")


class Labels:
    """Reads one file's labels: `spelling` for each row, then `meanings` once all are seen."""

    def __init__(
        self, names: Sequence[str] | None, mapped: Mapping[str, str] | None = None
    ) -> None:
        self._mapped = {_key(word): label for word, label in (mapped or {}).items()}
        self.names = [self._renamed(name) for name in names or ()]
        self.maps_numbers = any(map(str.isdecimal, self._mapped))
        self._seen: set[str] = set()

    def spelling(self, value: object) -> str | None:
        """A label's standard spelling; None if unlabelled. Raises ValueError if it is unknown."""
        text = self._renamed(whole_number_text(value))
        if re.fullmatch(r"[0-9]{1,9}", text):
            text = self._name_of(int(text))
        if text.lower() in _UNLABELLED:
            return None
        word = simplified(text)
        if word not in _SPELLINGS or text.startswith(_NEGATIONS):
            raise UnknownLabel(text)
        self._seen.add(word)
        return word

    def meanings(self) -> dict[str, str]:
        """The label that each spelling stands for in this file."""
        return meanings(self._seen & _SPELLINGS.keys())

    def _renamed(self, text: str) -> str:
        return self._mapped.get(_key(text), text) if self._mapped else text

    def _name_of(self, number: int) -> str:
        if not self.names and self.maps_numbers:
            raise UnknownLabel(str(number))
        if not self.names:
            raise Unreadable(
                f"has integer labels, such as {number}, whose meaning differs from source to "
                "source. Name them in order from 0 with --labels, as in --labels "
                "entailment,neutral,contradiction or --labels entailment,not_entailment, "
                "or where 1 means supported, --labels not_entailment,entailment."
            )
        if number >= len(self.names):
            raise ValueError(
                f"the label {number} is beyond the {len(self.names)} that are named "
                "(--labels names them from 0)"
            )
        self._seen.update(map(simplified, self.names))
        return self.names[number]


def meanings(spellings: Collection[str]) -> dict[str, str]:
    """What spellings mean in each other's company: beside UNKNOWN, NO is a contradiction."""
    found = {word: _SPELLINGS[word] for word in spellings}
    if "n" in found and found.keys() & {"y", "yes"}:
        found["n"] = "not_entailment"
    if "neutral" in found.values() and "contradiction" not in found.values():
        found.update({word: "contradiction" for word in ("no", "false") if word in found})
    return found


def is_spelling(text: str) -> bool:
    """Whether a word is known as a label, wherever it stands."""
    return (word := simplified(text)) in _SPELLINGS and word not in _EVERYDAY


def named(names: str | Sequence[str]) -> list[str]:
    """The labels that --labels gives for 0, 1 and so on."""
    words = [simplified(n) for n in (names.split(",") if isinstance(names, str) else names)]
    if len(words) < 2 or not all(word in _SPELLINGS for word in words):
        raise UsageError(
            f"--labels is {names!r}. Give two or more of {', '.join(LABELS)}, in order from 0."
        )
    return [meanings(words)[word] for word in words]


def mapping(given: str | Mapping[object, str | None]) -> dict[str, str]:
    """The label that --label-map gives each word; `-` for one that is to mean unlabelled."""
    if isinstance(given, str):
        entries = [part.rsplit("=", 1) for part in given.split(",") if part.strip()]
    else:
        entries = [[whole_number_text(word), cell_text(label)] for word, label in given.items()]
    for entry in entries:
        if len(entry) != 2 or simplified(entry[1]) not in (*_SPELLINGS, *_NO_LABEL):
            raise UsageError(
                f"--label-map has {'='.join(entry)!r}. Give WORD=LABEL,... where each LABEL is "
                f"one of {', '.join(LABELS)}, unlabelled."
            )
    meant = meanings({simplified(label) for _, label in entries} & _SPELLINGS.keys())
    found = [(whole_number_text(word), meant.get(simplified(to), "-")) for word, to in entries]
    by_key: dict[str, str] = {}
    for word, label in found:
        if by_key.setdefault(_key(word), label) != label:
            raise UsageError(f"--label-map gives {word!r} two meanings. Delete one.")
    return dict(found)


def _key(word: str) -> str:
    """Case and the gaps between letters do not count. The signs in -1, 0.5 and + do."""
    folded = unicodedata.normalize("NFC", word).casefold()
    return re.sub(r"(?<=[^\W\d_])[\s_-]+(?=[^\W\d_])", "", folded)
