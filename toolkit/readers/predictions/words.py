"""The labels of one source, whether a cell is one or is a reply that holds one."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from toolkit.readers.labels import Labels, UnknownLabel, is_spelling
from toolkit.readers.predictions.cells import label_text
from toolkit.readers.predictions.messages import reply_text
from toolkit.readers.predictions.replies import Replies
from toolkit.readers.records import Reading, Unreadable, whole_number_text

# The third choice in "True, False or Neither?", the usual prompt for three-way entailment.
_PROMPTED = {"neither": "neutral"}
_LONGEST_LABEL = 60
_LETTER = re.compile(r"\W*([A-Za-z])\W*")


class Words:
    """Reads labels: `spelling` for each cell, then `meanings` once all are seen."""

    def __init__(self, reading: Reading) -> None:
        mapped = {**_PROMPTED, **reading.label_map}
        self._labels = Labels(reading.labels, mapped)
        self._replies = Replies(reading.labels, mapped)
        self._known: dict[str, str | None] = {}
        self._mapped = {word.casefold() for word in mapped}
        self._has_options = False

    def note_letters(self, texts: Iterable[str]) -> None:
        """Beside a letter that is no label, such as A, the letter C is no contradiction."""
        letters = {found[1] for text in texts if (found := _LETTER.fullmatch(text))}
        self._has_options = any(
            each.casefold() not in self._mapped and not is_spelling(each) for each in letters
        )

    def spelling(
        self, cell: object, options: Mapping[str, str] | None = None
    ) -> tuple[str | None, bool]:
        """A cell's label, and whether it stood in a longer reply. Raises ValueError."""
        text = reply_text(cell)
        text = (options or {}).get(text, text)
        letter = _LETTER.fullmatch(text) if self._has_options else None
        if letter and not {text.casefold(), letter[1].casefold()} & self._mapped:
            raise UnknownLabel(text)
        try:
            return self.bare(text), False
        except ValueError:
            if re.fullmatch(r"[!~¬-]?[\w.-]+(?<!\.)", text):
                raise
        return self.bare(self._replies.word(text, options)), True

    def bare(self, text: str) -> str | None:
        """The spelling of a label that stands alone. Raises ValueError."""
        if text not in self._known:
            self._known[text] = self._labels.spelling(label_text(text))
        return self._known[text]

    def meanings(self) -> dict[str, str]:
        """The label that each spelling stands for in this source."""
        return self._labels.meanings()


def labels_of(cells: Sequence[object], reading: Reading, *, replies: bool) -> list[str | None]:
    """A column's labels, to compare with another's. An integer or a letter may stay as it is."""
    words = Words(reading)
    found: list[str | None] = []
    for cell in cells:
        text = whole_number_text(label_text(reply_text(cell)))
        value = text if re.fullmatch(r"\d|[A-D]", text) else None
        if not text.isdigit() and (replies or len(text) <= _LONGEST_LABEL):
            with suppress(ValueError, Unreadable):
                value = words.spelling(text)[0] if replies else words.bare(text)
        found.append(value)
    meanings = words.meanings()
    if {"A", "B"} & {*found}:  # then C is a letter too
        meanings["c"] = "C"
    return [value and meanings.get(value, value) for value in found]
