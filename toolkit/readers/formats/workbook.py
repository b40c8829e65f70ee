"""An xlsx archive, made ready for openpyxl, with what openpyxl does not tell of its cells.

One pass over the XML checks its size before any tree is built, and finds merged cells and those
without a sound value. openpyxl streams neither, and reads Strict Open XML as having no sheets.
"""

import re
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from typing import IO
from xml.parsers import expat

from toolkit.readers import streams
from toolkit.readers.formats.xml_pairs import pieces
from toolkit.readers.records import LONGEST_RECORD, Unreadable, check_width

_REPLACED = {
    b'"http://purl.oclc.org/ooxml/spreadsheetml/main': (
        b'"http://schemas.openxmlformats.org/spreadsheetml/2006/main'
    ),
    b'"http://purl.oclc.org/ooxml/officeDocument/relationships': (
        b'"http://schemas.openxmlformats.org/officeDocument/2006/relationships'
    ),
    # openpyxl undoes this escape of `_` in capitals only, and `_x000D_` as text would be lost.
    b"_x005F_": b"_x005f_",
}
_OTHER_ARCHIVES = {
    r".*\.npy": "is a NumPy .npz archive. Save one array with numpy.save.",
    r".*/data\.pkl": "is a PyTorch file, which holds a pickle. Save an array with numpy.save.",
    r"_journal/start\.json": "is an Inspect .eval log. Run `inspect log convert --to json` on it.",
    r"content\.xml": "is an OpenDocument file. Save it as xlsx or CSV.",
}
_UNREAD = re.compile(r"xl/(media|embeddings|pivotCache|externalLinks|calcChain)")
_LAST_ROW, _LAST_COLUMN = 1_048_576, 16_384  # Excel's own
_MOST_BESIDE_CELLS = 1_000_000  # elements, such as styles, which openpyxl holds in memory


@dataclass
class Layout:
    """A sheet's extent and oddities. Rows and columns count from 1."""

    height: int = 0
    width: int = 0
    # By row and column: an error's text, or None for a formula with no saved value.
    flaws: dict[int, dict[int, str | None]] = field(default_factory=lambda: defaultdict(dict))
    zero_formulas: list[tuple[int, int]] = field(default_factory=list)
    merged: list[str] = field(default_factory=list)


def prepare(stream: IO[bytes], stored: int, copy: IO[bytes]) -> dict[str, Layout]:
    """Write a checked copy of a workbook, and return the layout of each part by its name."""
    survey = _Survey(stored)
    with zipfile.ZipFile(stream) as archive, zipfile.ZipFile(copy, "w") as out:
        streams.check_expansion(stored, sum(each.file_size for each in archive.infolist()))
        names = dict.fromkeys(archive.namelist())
        for pattern, message in _OTHER_ARCHIVES.items():
            if "[Content_Types].xml" not in names and any(re.fullmatch(pattern, n) for n in names):
                raise Unreadable(message)
        for name in names:
            if name.lower().endswith((".xml", ".rels")) and not _UNREAD.match(name):
                with archive.open(name) as part, out.open(name, "w", force_zip64=True) as target:
                    survey.copy(name, part, target)
    if survey.awaits_calculation:  # XlsxWriter, and so pandas, saves 0 for every formula
        for layout in survey.layouts.values():
            for row, column in layout.zero_formulas:
                layout.flaws[row][column] = None
    return survey.layouts


class _Survey:
    """The handlers of a parser that keeps nothing but the cell that it is in."""

    def __init__(self, stored: int) -> None:
        self.layouts: dict[str, Layout] = {}
        self.awaits_calculation = False
        self._stored, self._elements, self._held = stored, 0, 0
        self._layout = Layout()
        self._row = self._column = self._length = 0
        self._item_start: int | None = None  # the count of elements when a row or string began
        self._kind = ""
        self._parts: set[str] = set()
        self._value = ""
        self._tag = ""

    def copy(self, name: str, part: IO[bytes], target: IO[bytes]) -> None:
        self._layout = self.layouts[name] = Layout()
        self._row, self._item_start = 0, None
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = self._data, _refuse_doctype
        for piece in pieces(part.read):
            parser.Parse(piece)
            self._check(len(piece))
            for old, new in _REPLACED.items():
                piece = piece.replace(old, new)
            target.write(piece)

    def _check(self, more: int) -> None:
        self._length += more
        streams.check_expansion(self._stored, rows=self._elements)
        in_item = 0 if self._item_start is None else self._elements - self._item_start
        if in_item > 4 * _LAST_COLUMN or self._held > _MOST_BESIDE_CELLS:
            raise Unreadable(
                "has more cells in a row, or more styles, than Excel allows. Save it again."
            )
        if self._length > LONGEST_RECORD:
            raise Unreadable(
                f"has a cell of over {LONGEST_RECORD:,} characters, the limit. Shorten it."
            )

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        from openpyxl.utils import coordinate_to_tuple

        self._tag = tag = tag.rpartition(":")[2]
        self._elements += 1
        self._held += self._item_start is None and tag not in ("row", "si")
        self._length = 0
        self._parts.add(tag)
        if tag == "c":
            place = attributes.get("r")
            self._column = coordinate_to_tuple(place)[1] if place else self._column + 1
            self._kind, self._parts, self._value = attributes.get("t", "n"), set(), ""
        elif tag in ("row", "si") and self._item_start is None:
            self._item_start = self._elements
            self._row, self._column = int(float(attributes.get("r", self._row + 1))), 0
        elif tag == "mergeCell":
            self._layout.merged.append(attributes["ref"])
        elif tag == "calcPr":
            self.awaits_calculation = attributes.get("fullCalcOnLoad") in ("1", "true")

    def _data(self, text: str) -> None:
        if self._tag in ("v", "t"):
            self._value = (self._value + text.strip())[:40]

    def _end(self, tag: str) -> None:
        tag, self._tag = tag.rpartition(":")[2], ""
        if tag in ("row", "si"):
            self._item_start = None
        elif tag == "c" and self._item_start is not None and (self._value or "f" in self._parts):
            self._note_cell(self._layout)

    def _note_cell(self, layout: Layout) -> None:
        check_width(self._column)
        if self._row > _LAST_ROW:
            raise Unreadable(f"has over {_LAST_ROW:,} rows, Excel's limit. Save it as CSV.")
        layout.height, layout.width = max(layout.height, self._row), max(layout.width, self._column)
        is_empty_text = self._kind == "str" and "v" in self._parts
        if self._kind == "e" or not (self._value or is_empty_text):
            layout.flaws[self._row][self._column] = self._value or None
        elif "f" in self._parts and (self._kind, self._value) == ("n", "0"):
            layout.zero_formulas.append((self._row, self._column))


def _refuse_doctype(*_: object) -> None:
    raise ValueError("a part declares a DTD")
