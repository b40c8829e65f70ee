"""An answer's gold label and marked spans. Which way a label points is never guessed."""

import logging
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from toolkit.readers import chunks, labels
from toolkit.readers.answers import names
from toolkit.readers.answers.answer import Spans
from toolkit.readers.records import Reading, Unreadable, cell_text, simplified, whole_number_text

log = logging.getLogger(__name__)

_TRUTH_VALUES = ("true", "false", "yes", "no", "y", "n")
_FAULT = re.compile(
    r"\b(?:un|non|in(?:co|acc|val)|mis|(?:not?|bad|lie)\b)"
    r"|halluc|fabric|contradict|refut|error|wrong|false|fail|flag"
)


class Golds:
    """Reads a column of labels. `cells` are all of it, since they settle what each one means."""

    def __init__(
        self,
        column: str,
        cells: Sequence[object],
        reading: Reading,
        classes: Sequence[str] | None,
    ) -> None:
        words, says_fault = _words(column), names_a_fault(column)
        says_support = not says_fault and bool(
            {w.removeprefix("is") for w in words.split()} & {*names.SUPPORTED.split()}
        )
        by_name = ["not_entailment", "entailment"] if says_support else None
        self._labels = labels.Labels(reading.labels or classes or by_name, reading.label_map)
        spellings = set()
        for cell in cells:
            with suppress(ValueError):  # its row will be a bad one
                spellings.add(self._labels.spelling(cell))
        self._meanings = self._labels.meanings()
        if says_support or spellings.isdisjoint(_TRUTH_VALUES):
            return
        if says_fault:
            raise Unreadable(
                f"has truth values in {column!r}, where true may not mean supported. Say what they "
                "mean, as in --label-map true=unsupported,false=supported."
            )
        log.warning("In %r, true or yes is read as supported. --label-map changes that.", column)

    def of(self, cell: object) -> str | None:
        """A cell's label. Raises ValueError if it is unknown."""
        try:
            return self._meanings.get(self._labels.spelling(cell) or "")
        except ValueError as problem:
            raise ValueError(f"{problem} (give --label-map, or --label-column none)") from None


def names_a_fault(column: str) -> bool:
    """Whether a column is named as `hallucinated` is, so that true may mean unsupported."""
    return bool(_FAULT.search(_words(column)))


def _words(column: str) -> str:
    return " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+", column.rpartition(".")[2])).lower()


def speak_for_themselves(cells: Sequence[object]) -> bool:
    """Whether cells are all labels such as `unsupported`, which need no column's name."""
    words = {simplified(cell_text(cell)) for cell in cells} - {""}
    return all(len(w) > 1 and labels.is_spelling(w) and w not in _TRUTH_VALUES for w in words)


def marked(cell: object, text: str, gold: str | None) -> tuple[str | None, Spans | None]:
    """An answer's label and spans, given its cell of spans. Raises ValueError if that is wrong."""
    if not cell_text(cell):
        return gold, None
    if not isinstance(given := chunks.in_cell(cell), list | tuple):
        raise ValueError("the spans are not a list of start and end")
    spans = tuple(sorted({_span(each, text) for each in given}))
    if spans and gold == "entailment":
        raise ValueError("the label says supported, but unsupported spans are marked")
    if spans:
        return gold or "not_entailment", spans
    # An unsupported answer without marks is one that nobody has marked.
    return ("entailment", ()) if gold in (None, "entailment") else (gold, None)


def _span(given: object, text: str) -> tuple[int, int]:
    words = None
    if isinstance(given, Mapping):
        words = given.get("text")
        given = [given.get(end, given.get(f"{end}_offset")) for end in ("start", "end")]
    ends = [whole_number_text(end) for end in given] if isinstance(given, list | tuple) else []
    if len(ends) != 2 or not all(re.fullmatch("[0-9]{1,9}", end) for end in ends):
        raise ValueError("a span is not a start and an end in whole numbers")
    start, end = map(int, ends)
    if not start < end <= len(text):
        raise ValueError(
            f"the span {start} to {end} is no part of the answer's {len(text):,} characters"
        )
    if isinstance(words, str) and words.split() != text[start:end].split():
        raise ValueError(
            f"the span {start} to {end} is {text[start:end][:40]!r}, not {words[:40]!r}"
        )
    return start, end
