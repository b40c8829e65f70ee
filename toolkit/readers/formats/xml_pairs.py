"""The XML of RTE-1 to RTE-5 and of FraCaS. No DTD is fetched, and no entity may be declared."""

import html.entities
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import IO
from xml.parsers.expat import ExpatError, errors

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from toolkit.readers import streams
from toolkit.readers.formats.xml_text import Text
from toolkit.readers.records import LONGEST_RECORD, Record, Table, Unreadable, too_long

_CHUNK = 1 << 16
_MOST_DECLARED = 2_000  # characters that the parser copies into each element
_ROWS = {"pair": "RTE XML", "problem": "FraCaS XML"}
_FIELDS = {"t": "text", "p": "text", "h": "hypothesis", "q": "question", "a": "answer"}
_ENTITY_OR_CDATA = re.compile(rb"&(\w+);|<!\[CDATA\[.*?(?:\]\]>|\Z)", re.DOTALL)
_BEFORE_DECLARATION = re.compile(rb"\A(?:\xef\xbb\xbf)?\s+(?=<\?xml)")
_OF_ENCODING = {
    errors.codes[each]
    for each in (
        errors.XML_ERROR_INVALID_TOKEN,
        errors.XML_ERROR_INCORRECT_ENCODING,
        errors.XML_ERROR_UNKNOWN_ENCODING,
    )
}
_REMEDY = "If it is not in the encoding that it declares, or else UTF-8, give --encoding."


def read(stream: IO[bytes], encoding: str | None) -> Table:
    """Each <pair> or <problem>: its attributes and the text of its children."""
    table = Table("XML", iter(()))
    table.records = _records(stream, encoding, _Builder(table, encoding and "utf-8"))
    return table


def pieces(read_some: Callable[[int], bytes]) -> Iterator[bytes]:
    """Pieces that end before a tag where they can, so that no entity or name is cut in two."""
    piece = _BEFORE_DECLARATION.sub(b"", read_some(_CHUNK))
    while following := read_some(_CHUNK):
        cut = piece.rfind(b"<")
        whole, rest = (piece[:cut], piece[cut:]) if cut > 0 else (piece, b"")
        yield whole
        piece = rest + following
    yield piece


class _Builder:
    """The parser's target. It keeps only the row that it is in."""

    def __init__(self, table: Table, encoding: str | None) -> None:
        self.table = table
        self.parser = DefusedXMLParser(target=self, encoding=encoding)
        self.parser.parser.AttlistDeclHandler = self._declare
        self._declared = 0
        self.finished: list[Record] = []
        self._row: Record | None = None
        self._fields: dict[str, str] = {}
        self._depth = 0  # below the row
        self._children: dict[str, list[str]] = defaultdict(list)
        self._text = Text()
        self._heading: str | None = None
        self._sections: dict[str, str] = {}

    @property
    def line(self) -> int:
        return int(self.parser.parser.CurrentLineNumber)

    def start_ns(self, _prefix: str, uri: str) -> None:
        _check_declared(len(uri))

    def _declare(self, _tag: str, name: str, _kind: str, default: str | None, _: bool) -> None:
        self._declared += len(name) + len(default or "")
        _check_declared(self._declared)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = _local(tag)
        if self._row is not None:
            self._depth += 1
            if name in _ROWS:
                self._row = self._row._replace(problem=f"it has another <{name}> inside it")
            if self._depth > 1:
                self._text.mark(name, is_start=True)
                return
        elif name in _ROWS:
            self.table.format = re.sub(r"^XML", _ROWS[name], self.table.format)
            self._fields = {**self._sections, **attributes}
            self._row = Record(self.line, self._fields)
        self._heading = attributes.get("class") if name == "comment" else None
        self._text = Text()

    def data(self, text: str) -> None:
        self._text.add(text)

    def end(self, tag: str) -> None:
        if self._row is None:
            # FraCaS has its sections as comments between the problems.
            if self._heading == "section":
                self._sections = {"section": str(self._text)}
            elif self._heading == "subsection":
                self._sections["subsection"] = str(self._text)
            self._heading = None
        elif self._depth == 0:
            # A FraCaS problem may have several premises.
            for name, texts in self._children.items():
                self._fields[name] = " ".join(filter(None, [self._fields.get(name), *texts]))
            self._children.clear()
            self.finished.append(self._row)
            self._row = None
        else:
            self._depth -= 1
            if self._depth == 0:
                self._add_child(_local(tag))
            else:
                self._text.mark(_local(tag), is_start=False)

    def _add_child(self, child: str) -> None:
        name = _FIELDS.get(child, child)
        is_repeated = name in self._fields or name in self._children
        if is_repeated and child in ("t", "h") and self._row is not None:
            self._row = self._row._replace(problem=f"more than one <{child}>")
        self._children[name].append(str(self._text))


def _check_declared(length: int) -> None:
    if length > _MOST_DECLARED:
        raise Unreadable(
            f"declares attributes or a namespace of over {_MOST_DECLARED:,} characters, the "
            "limit, as each element repeats them. Delete the <!ATTLIST> or xmlns declarations."
        )


def _records(stream: IO[bytes], encoding: str | None, builder: _Builder) -> Iterator[Record]:
    since_row = 0
    for piece in _pieces_of(stream, encoding):
        _parse(builder, _ENTITY_OR_CDATA.sub(_numeric, piece))
        since_row = 0 if builder.finished else since_row + len(piece)
        if since_row > LONGEST_RECORD:
            raise too_long("an element", builder.line)
        yield from builder.finished
        builder.finished.clear()
    _parse(builder, b"", is_last=True)
    yield from builder.finished


def _pieces_of(stream: IO[bytes], encoding: str | None) -> Iterator[bytes]:
    if not encoding:
        yield from pieces(stream.read)
        return
    with streams.as_text(stream, encoding) as text:
        yield from pieces(lambda count: text.read(count).encode())


def _parse(builder: _Builder, piece: bytes, is_last: bool = False) -> None:
    try:
        builder.parser.parser.Parse(piece, is_last)
    except DefusedXmlException as error:
        raise Unreadable(
            "declares XML entities, which can expand without bound or reach other files. "
            "Write out their text and delete the <!ENTITY> declarations."
        ) from error
    except ExpatError as error:
        remedy = f" {_REMEDY}" if error.code in _OF_ENCODING else ""
        raise Unreadable(f"is not well-formed XML: {error}. Mend it there.{remedy}") from error
    except (LookupError, ValueError) as error:
        raise Unreadable(
            f"declares an encoding that the XML parser lacks ({error}). Name it with --encoding."
        ) from error


def _numeric(found: re.Match[bytes]) -> bytes:
    """One of HTML's entities, such as &eacute;, in a form that needs no DTD."""
    code = html.entities.name2codepoint.get((found[1] or b"").decode())
    return b"&#%d;" % code if code and code > 127 else found[0]


def _local(tag: str) -> str:
    return tag.rpartition("}")[2].lower()
