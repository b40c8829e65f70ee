"""A list of pair ids, one to a line."""

from pathlib import Path

from toolkit.readers import formats
from toolkit.readers.columns import PAIR_COLUMNS
from toolkit.readers.records import Reading, Unreadable, simplified, whole_number_text


def read(path: Path) -> list[str]:
    """The ids in a bare list, or in a table's id column."""
    names = PAIR_COLUMNS["id"].split()
    with formats.open_table(
        path,
        Reading(may_lack_header=True),
        lambda cells: any(simplified(c) in names for c in cells),
    ) as table:
        ids = []
        for record in table.records:
            named = [value for name, value in record.fields.items() if simplified(name) in names]
            if not named and len(record.fields) != 1:
                raise Unreadable(
                    f"has no single id at {table.unit} {record.line}. Give one to a line."
                )
            ids.append(whole_number_text((named or list(record.fields.values()))[0]))
        return ids
