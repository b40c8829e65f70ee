"""An answer's documents, cut into lines, and which of those a citation refers to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from toolkit.readers.answers import Document
from toolkit.systems.verification import lines, values
from toolkit.systems.verification.claims import Citation
from toolkit.systems.verification.lines import Line
from toolkit.systems.verification.passages import Index

_UNNAMED = re.compile(r"source \d+")


@dataclass(frozen=True)
class Sources:
    """What is needed of some documents is worked out once, for all the answers that share them."""

    documents: Sequence[Document]

    @cached_property
    def index(self) -> Index:
        numbered = enumerate(self.documents)
        return Index(
            [x for n, each in numbered for x in lines.of_document(n, each.text, each.title)]
        )

    @cached_property
    def values(self) -> list[values.Value]:
        return [each for line in self.index.lines for each in values.find(line.text)]

    def name_of(self, line: Line) -> str:
        return self.documents[line.document].name

    def cited(self, citation: Citation) -> list[int] | None:
        """The places of the lines that it refers to: none if it refers to nothing that was given.

        None where that cannot be told, as for a number beside a single text without numbers.
        """
        found = [*map(self._numbered, citation.numbers), *map(self._named, citation.names)]
        known = [each for each in found if each is not None]
        if not known:
            return None
        return sorted({place for each in known for place in each}) if all(known) else []

    def _numbered(self, number: int) -> list[int] | None:
        every = self.index.lines
        marks = {line.number for line in every} - {None}
        if len(marks) > 1 and (every[0].number is not None or {1, 2} <= marks):
            return [place for place, line in enumerate(every) if line.number == number]
        if len(self.documents) < 2:
            return None
        if all(each.name.isdigit() for each in self.documents) and (
            own := self._named(str(number))
        ):
            return own
        return [place for place, line in enumerate(every) if line.document == number - 1]

    def _named(self, name: str) -> list[int] | None:
        if len(self.documents) < 2 or all(_UNNAMED.fullmatch(x.name) for x in self.documents):
            return None
        meant = {n for n, each in enumerate(self.documents) if _key(name) in _keys(each)}
        return [place for place, line in enumerate(self.index.lines) if line.document in meant]


def _keys(document: Document) -> set[str]:
    path = PurePath(re.split("[#:]", document.name)[0] or document.name)
    return {_key(each) for each in (document.name, path.name, path.stem, document.title) if each}


def _key(name: str) -> str:
    return re.sub(r"\.[a-z]{2,4}$|[\W_]", "", name.lower())
