"""A list of pair ids, one to a line."""

from pathlib import Path

from toolkit.readers import formats
from toolkit.readers.columns import PAIR_COLUMNS, Columns
from toolkit.readers.records import LIST, Unreadable, cell_text, whole_number_text


def read(path: Path) -> list[str]:
    """The ids in a bare list, or in a table's id column."""
    roles = Columns({"id": PAIR_COLUMNS["id"]}, chosen={}, required=["id"])
    ids = []
    with formats.open_table(path, LIST, roles.is_header) as table:
        for record in table.records:
            column = roles.of(record.fields).get("id")
            cells = (
                [record.fields[column]]
                if column
                else list(filter(cell_text, record.fields.values()))
            )
            if problem := record.problem_in([column] if column else record.fields):
                raise Unreadable(
                    f"has no single id at {table.unit} {record.line}: {problem}. Mend it."
                )
            if len(cells) != 1 or isinstance(cells[0], list | dict):
                raise Unreadable(
                    f"has no single id at {table.unit} {record.line}. Give one to a line."
                )
            ids.append(whole_number_text(cells[0]))
    return ids
