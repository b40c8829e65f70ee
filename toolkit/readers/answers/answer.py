"""An answer as it is read, and its limits."""

import re
from dataclasses import dataclass

from toolkit.readers import values
from toolkit.readers.chunks import Document

LONGEST_ANSWER, LONGEST_SOURCE = 100_000, 1_000_000
Spans = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Answer:
    """A text to check, exactly as given. Raises ValueError if it cannot be checked.

    `gold` is a pair's label, `spans` are the words marked as unsupported (None if nobody marked
    any), and `meta` has the other fields as JSON. Without documents, nothing was retrieved.
    """

    id: str
    text: str
    documents: tuple[Document, ...]
    question: str | None = None
    gold: str | None = None
    spans: Spans | None = None
    meta: str = "{}"

    def __post_init__(self) -> None:
        if not re.search(r"\w", self.text):
            raise ValueError("the answer is empty, or has no word")
        _check("answer", self.text, LONGEST_ANSWER)
        _check("question", self.question or "", LONGEST_ANSWER)
        _check("source", "".join(each.text for each in self.documents), LONGEST_SOURCE)
        names = "".join(f"{each.name}{each.title}" for each in self.documents)
        if not values.is_unicode(self.id + self.meta + names):
            raise ValueError("a field is not valid Unicode")


def _check(role: str, text: str, longest: int) -> None:
    if not values.is_unicode(text):
        raise ValueError(f"the {role} is not valid Unicode")
    if len(text) > longest:
        raise ValueError(f"the {role} has {len(text):,} characters, and the limit is {longest:,}")
