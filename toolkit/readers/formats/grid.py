"""Rows of cells under a header, as delimited text and spreadsheets have them."""

from collections.abc import Sequence

from toolkit.readers.labels import is_spelling
from toolkit.readers.records import MOST_COLUMNS, Record, Unreadable, cell_text, counted


class Header:
    """Gives cells their columns' names."""

    def __init__(self, cells: Sequence[object]) -> None:
        names = [cell_text(cell) for cell in cells]
        while names and not names[-1]:
            names.pop()
        if len(names) > MOST_COLUMNS:
            raise Unreadable(f"has over {MOST_COLUMNS:,} columns, the limit. Delete some.")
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
        return cls([f"column_{number}" for number in range(1, width + 1)])

    def fits(self, cells: Sequence[object]) -> bool:
        """Whether there is a cell for each column, and nothing beyond them."""
        width = len(self.names)
        return len(cells) >= width and not any(map(cell_text, cells[width:]))

    def record(self, line: int, cells: Sequence[object], raw: str) -> Record:
        """One row."""
        if self.names[-2:] == ["label1", "gold_label"] and not self.fits(cells):
            # GLUE's SNLI has one column for votes, and up to five of them before the gold label.
            last = [*filter(None, map(cell_text, cells[len(self.names) - 2 :]))]
            if 2 < len(last) <= 6 and all(each == "-" or is_spelling(each) for each in last):
                names = [
                    *self.names[:-2],
                    *(f"label{n}" for n in range(1, len(last))),
                    "gold_label",
                ]
                row = [*cells[: len(self.names) - 2], *last]
                return Record(line, dict(zip(names, row, strict=True)), raw)
        if not self.fits(cells):
            problem = f"{counted(len(cells), 'field')} where the header has {len(self.names)}"
            return Record(line, {}, raw, problem)
        fields = dict(zip(self.names, cells, strict=False))
        if len(fields) > 1 and all(cell == name for name, cell in fields.items()):
            return Record(line, {}, raw, "it repeats the header")
        return Record(line, fields, raw)


def passed_over(titles: int, unit: str) -> str:
    """What a format's description says of the titles above its header."""
    return f", {counted(titles, unit)} above the header passed over" if titles else ""
