"""The XML of RTE-1 to RTE-5 and of FraCaS. No DTD is fetched, and no entity may be declared."""

import html.entities
import re
from collections.abc import Iterator
from typing import TextIO
from xml.parsers.expat import ExpatError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from toolkit.readers.records import LONGEST_RECORD, Record, Table, Unreadable, too_long

_CHUNK = 1 << 16
_ROWS = {"pair": "RTE XML", "problem": "FraCaS XML"}
_FIELDS = {"t": "text", "p": "text", "h": "hypothesis", "q": "question", "a": "answer"}
_ENTITY_OR_CDATA = re.compile(r"&(\w+);|<!\[CDATA\[.*?(?:\]\]>|\Z)", re.DOTALL)


def read(text: TextIO) -> Table:
    """Each <pair> or <problem>: its attributes and the text of its children."""
    table = Table("XML", iter(()))
    table.records = _records(text, _Builder(table))
    return table


class _Builder:
    """The parser's target. It keeps only the row that it is in."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.parser = DefusedXMLParser(target=self, encoding="utf-8")
        self.finished: list[Record] = []
        self._row: Record | None = None
        self._fields: dict[str, str] = {}
        self._depth = 0  # below the row
        self._text: list[str] = []
        self._heading: str | None = None
        self._sections: dict[str, str] = {}

    @property
    def line(self) -> int:
        return int(self.parser.parser.CurrentLineNumber)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = _local(tag)
        if self._row is not None:
            self._depth += 1
            if name in _ROWS:
                self._row = self._row._replace(problem=f"it has another <{name}> inside it")
            if self._depth > 1:
                return
        elif name in _ROWS:
            self.table.format = re.sub(r"^XML", _ROWS[name], self.table.format)
            self._fields = {**self._sections, **attributes}
            self._row = Record(self.line, self._fields)
        self._heading = attributes.get("class") if name == "comment" else None
        self._text = []

    def data(self, text: str) -> None:
        self._text.append(text)

    def end(self, tag: str) -> None:
        if self._row is None:
            # FraCaS has its sections as comments between the problems.
            if self._heading == "section":
                self._sections = {"section": self._content()}
            elif self._heading == "subsection":
                self._sections["subsection"] = self._content()
            self._heading = None
        elif self._depth == 0:
            self.finished.append(self._row)
            self._row = None
        else:
            self._depth -= 1
            if self._depth == 0:
                self._add_child(_local(tag))

    def _add_child(self, child: str) -> None:
        name = _FIELDS.get(child, child)
        if name in self._fields and child in ("t", "h") and self._row is not None:
            self._row = self._row._replace(problem=f"more than one <{child}>")
        # A FraCaS problem may have several premises.
        self._fields[name] = f"{self._fields.get(name, '')} {self._content()}".strip()

    def _content(self) -> str:
        lines = map(str.strip, "".join(self._text).split("\n"))
        return " ".join(filter(None, lines))


def _records(text: TextIO, builder: _Builder) -> Iterator[Record]:
    since_row = 0
    try:
        for chunk in _chunks(text):
            builder.parser.feed(_numeric_entities(chunk).encode())
            since_row = 0 if builder.finished else since_row + len(chunk)
            if since_row > LONGEST_RECORD:
                raise too_long("an element", builder.line)
            yield from builder.finished
            builder.finished.clear()
        builder.parser.parser.Parse(b"", True)
        yield from builder.finished
    except DefusedXmlException as error:
        raise Unreadable(
            "declares XML entities, which can expand without bound or reach other files. "
            "Write out their text and delete the <!ENTITY> declarations."
        ) from error
    except (ParseError, ExpatError) as error:
        raise Unreadable(f"is not well-formed XML: {error}. Mend it there.") from error


def _chunks(text: TextIO) -> Iterator[str]:
    """Pieces that end before a tag where they can, so that no entity is cut in two."""
    chunk = text.read(_CHUNK)
    if chunk.lstrip().startswith("<?xml"):  # nothing may stand before a declaration
        chunk = chunk.lstrip()
    while following := text.read(_CHUNK):
        cut = chunk.rfind("<")
        whole, rest = (chunk[:cut], chunk[cut:]) if cut > 0 else (chunk, "")
        yield whole
        chunk = rest + following
    yield chunk


def _numeric_entities(chunk: str) -> str:
    """HTML's entities, such as &eacute;, in a form that needs no DTD."""

    def numeric(found: re.Match[str]) -> str:
        code = html.entities.name2codepoint.get(found[1])
        return f"&#{code};" if code and code > 127 else found[0]

    return _ENTITY_OR_CDATA.sub(numeric, chunk)


def _local(tag: str) -> str:
    return tag.rpartition("}")[2].lower()
