"""Rows of cells under a header, as delimited text and spreadsheets have them."""

import re
from collections.abc import Iterator, Sequence

from toolkit.readers import labels
from toolkit.readers.formats.json_values import BARE_VALUE
from toolkit.readers.records import (
    MOST_COLUMNS,
    IsHeader,
    Reading,
    Record,
    Table,
    cell_text,
    check_width,
    counted,
)

_MOST_VOTES = 5
_LONGEST_NAME = 500


class Header:
    """Gives cells their columns' names."""

    def __init__(self, cells: Sequence[object]) -> None:
        names = [cell_text(cell) for cell in cells[: filled_width(cells)]]
        check_width(len(names))
        distinct: dict[str, None] = {}
        for number, given in enumerate(names, 1):
            name = given or f"column_{number}"
            # A repeated name keeps its letters, so that it is seen to be ambiguous.
            while name in distinct:
                name += "_"
            distinct[name] = None
        self.names = list(distinct)

    @classmethod
    def numbered(cls, width: int) -> "Header":
        """The header of rows that have none."""
        check_width(width)
        return cls([f"column_{number}" for number in range(1, width + 1)])

    def fits(self, cells: Sequence[object]) -> bool:
        """Whether there is a cell for each column, and nothing beyond them."""
        width = len(self.names)
        return len(cells) >= width and not any(map(cell_text, cells[width:]))

    def record(self, line: int, cells: Sequence[object], raw: str) -> Record:
        """One row."""
        if not self.fits(cells):
            check_width(filled_width(cells))
            if names := self._with_more_votes(cells):
                return Record(line, dict(zip(names, cells, strict=False)), raw)
            problem = f"{counted(len(cells), 'field')} where the header has {len(self.names)}"
            return Record(line, {}, raw, problem)
        fields = dict(zip(self.names, cells, strict=False))
        if len(fields) > 1 and all(cell == name for name, cell in fields.items()):
            return Record(line, {}, raw, "it repeats the header")
        return Record(line, fields, raw)

    def _with_more_votes(self, cells: Sequence[object]) -> list[str] | None:
        """GLUE's SNLI names one vote before `gold_label`, but some of its rows have five."""
        last = re.fullmatch(r"label(\d) gold_label", " ".join(self.names[-2:]))
        votes = cells[len(self.names) - 2 : filled_width(cells)]
        if not last or not 2 < len(votes) <= _MOST_VOTES + 1:
            return None
        if not all(labels.is_spelling(cell_text(vote)) for vote in votes[:-1] if vote):
            return None
        more = [f"label{int(last[1]) + n}" for n in range(1, len(votes) - 1)]
        return [*self.names[:-1], *more, self.names[-1]]


def first_header(
    rows: Sequence[Sequence[str]], reading: Reading, is_header: IsHeader
) -> int | None:
    """The place of the header among the first rows that hold anything."""
    for place, cells in enumerate(rows):
        if any(cells[MOST_COLUMNS:]):
            continue
        names = [cell[:_LONGEST_NAME] for cell in cells[:MOST_COLUMNS]]
        if is_header(names) and (not reading.may_lack_header or _heads(rows, place)):
            return place
    return None


def _heads(rows: Sequence[Sequence[str]], place: int) -> bool:
    """Where there may be no header, a title or a row of data may hold a column's name."""
    widths = [filled_width(cells) for cells in rows]
    below = widths[place + 1 :]
    if 2 * sum(width > widths[place] for width in below) > len(below):
        return False
    if all(width < widths[place] for width in widths[:place]):
        return True
    has_titles = all(" " in "".join(cells).strip() for cells in rows[:place])
    return place < 3 and has_titles and not any(map(labels.is_spelling, filter(None, rows[place])))


def filled_width(cells: Sequence[object]) -> int:
    """How many cells there are, up to the last that holds anything."""
    return next((n for n in range(len(cells), 0, -1) if cell_text(cells[n - 1])), 0)


def with_names(table: Table, reading: Reading, is_header: IsHeader) -> Table:
    """Name the cells of rows that are bare lists, by --columns or else by a first row of names."""

    def named(records: Iterator[Record]) -> Iterator[Record]:
        header = Header(reading.columns) if reading.columns else None
        for count, record in enumerate(records):
            cells = record.fields.get(BARE_VALUE) if len(record.fields) == 1 else None
            if not isinstance(cells, list | tuple):
                yield record
            elif header:
                yield header.record(record.line, cells, record.raw)
            elif not count and all(isinstance(cell, str) for cell in cells) and is_header(cells):
                header = Header(cells)
            else:
                yield record

    if not reading.may_lack_header:  # whose readers name such cells by what they hold
        table.records = named(table.records)
    return table


def passed_over(titles: int, unit: str) -> str:
    """What a format's description says of the titles above its header."""
    return f", {counted(titles, unit)} above the header passed over" if titles else ""
