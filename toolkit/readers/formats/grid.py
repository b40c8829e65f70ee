"""Rows of cells under a header, as delimited text and spreadsheets have them."""

from collections.abc import Sequence

from toolkit.readers.records import Record, cell_text


class Header:
    """Gives cells their columns' names."""

    def __init__(self, cells: Sequence[object]) -> None:
        names = [cell_text(cell) for cell in cells]
        while names and not names[-1]:
            names.pop()
        self.names: list[str] = []
        for number, name in enumerate(names, 1):
            # A repeated name keeps its letters, so that it is seen to be ambiguous.
            while name in self.names:
                name += "_"
            self.names.append(name or f"column_{number}")

    def fits(self, cells: Sequence[object]) -> bool:
        """Whether there is a cell for each column, and nothing beyond them."""
        width = len(self.names)
        return len(cells) >= width and not any(map(cell_text, cells[width:]))

    def record(self, line: int, cells: Sequence[object], raw: str) -> Record:
        """One row."""
        if not self.fits(cells):
            return Record(
                line, {}, raw, f"{len(cells)} fields where the header has {len(self.names)}"
            )
        return Record(line, dict(zip(self.names, cells, strict=False)), raw)
