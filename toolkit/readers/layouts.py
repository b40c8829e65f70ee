"""Opens a source of pairs, and chooses between the usual names of columns and those of checking."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from itertools import chain, islice
from pathlib import Path

from toolkit.errors import ToolkitError
from toolkit.readers import columns, formats
from toolkit.readers.columns import Columns
from toolkit.readers.records import HEADER_WITHIN, Reading, Record, Table


@contextmanager
def opened(source: object, reading: Reading) -> Iterator[tuple[Table, Columns]]:
    """A source's rows and their roles. The usual names win wherever they find both sides."""
    usual = columns.for_pairs(reading)
    checking = columns.for_pairs(reading, columns.CHECKING_COLUMNS)

    @cache
    def has_usual_header() -> bool:
        if isinstance(source, Path) and source.is_file():
            with suppress(ToolkitError), formats.open_table(source, reading, usual.is_header) as t:
                return _fit(usual, [*islice(t.records, HEADER_WITHIN)])
        return False

    def is_header(cells: Sequence[str]) -> bool:
        """A title or another sheet may well have the words `source` and `summary`."""
        return usual.is_header(cells) or (checking.is_header(cells) and not has_usual_header())

    with formats.open_table(source, reading, is_header) as table:
        first = [*islice(table.records, HEADER_WITHIN)]
        table.records = chain(first, table.records)
        is_usual = _fit(usual, first) or not any(record.fields for record in first)
        yield table, usual if is_usual else checking


def _fit(roles: Columns, records: Sequence[Record]) -> bool:
    return any(roles.is_header([*roles.with_paths(record.fields)]) for record in records)
