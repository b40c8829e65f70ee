"""The labels of one source, whether a cell is one or is a reply that holds one."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from toolkit.readers.labels import Labels, UnknownLabel, is_spelling, meanings
from toolkit.readers.predictions import messages
from toolkit.readers.predictions.cells import label_text
from toolkit.readers.predictions.messages import Reply, reply_text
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
        self.order = reading.labels or ()
        self._labels = Labels(reading.labels, mapped)
        self._replies = Replies(reading.labels, mapped)
        self._known: dict[str, str | None] = {}
        self._mapped = {word.casefold() for word in mapped}
        self._has_options = False

    def prepare(self, offered: Iterable[str], cells: Iterable[object]) -> None:
        """Beside Neither, False is a contradiction. Beside a letter such as A, C is no label."""
        for word in offered:
            with suppress(ValueError, Unreadable):
                self.bare(word)
        letters = {found[1] for each in cells if (found := _LETTER.fullmatch(reply_text(each)))}
        self._has_options = any(
            each.casefold() not in self._mapped and not is_spelling(each) for each in letters
        )

    def spelling(
        self, cell: object, options: Mapping[str, str] | None = None, fault: str | None = None
    ) -> tuple[str | None, bool]:
        """A cell's label, and whether it stood in a longer reply. Raises ValueError.

        `options` has the choice behind each letter. `fault` says that the reply ended early.
        """
        choices = messages.replies(cell)
        found = [self._of_reply(each, options or {}, each.fault or fault) for each in choices]
        if len(found) > 1:
            meant = meanings([spelling for spelling, _ in found if spelling])
            labels = [meant.get(spelling or "", "nothing") for spelling, _ in found]
            if len(set(labels)) > 1:
                raise ValueError(f"its choices disagree: {', '.join(labels)}")
        return found[0]

    def _of_reply(
        self, reply: Reply, options: Mapping[str, str], fault: str | None
    ) -> tuple[str | None, bool]:
        text = reply.text.strip()
        if fault:  # only a bare label is whole, however few tokens were allowed
            with suppress(ValueError, Unreadable):
                if spelling := self._alone(text.strip("*`."), options):
                    return spelling, False
            raise ValueError(fault)
        try:
            if text or not reply.calls:
                return self._of_text(text, options)
        except ValueError:
            if not reply.calls:
                raise
        return self.spelling(reply.calls, options)

    def _of_text(self, text: str, options: Mapping[str, str]) -> tuple[str | None, bool]:
        try:
            return self._alone(text, options), False
        except ValueError:
            if re.fullmatch(r"[!~¬-]?[\w.-]+(?<!\.)", text):
                raise
        return self.bare(self._replies.word(text, options)), True

    def _alone(self, text: str, options: Mapping[str, str]) -> str | None:
        text = options.get(text, text)
        letter = _LETTER.fullmatch(text) if self._has_options else None
        if letter and not {text.casefold(), letter[1].casefold()} & self._mapped:
            raise UnknownLabel(text)
        return self.bare(text)

    @property
    def has_integers(self) -> bool:
        """Whether any label was one that --labels names."""
        return any(whole_number_text(label_text(text)).isdigit() for text in self._known)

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
                value = words.spelling(cell)[0] if replies else words.bare(text)
        found.append(value)
    meant = words.meanings()
    if {"A", "B"} & {*found}:  # then C is a letter too
        meant["c"] = "C"
    return [value and meant.get(value, value) for value in found]
