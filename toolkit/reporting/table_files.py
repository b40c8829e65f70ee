"""Rows as a file, in the format that its suffix names."""

import csv
import json
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from toolkit.errors import ToolkitError
from toolkit.result import Row
from toolkit.spreadsheets import is_formula

# The formats that hold any text as it is, and that no spreadsheet takes for a formula.
VERBATIM = (".json", ".jsonl", ".parquet")
NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_NUMBER = re.compile(r"[-+]\d*\.?\d+([eE][-+]?\d+)?")


def write_exactly(rows: list[Row], path: Path) -> None:
    """Write a user's words unescaped. Raises ValueError for any that the format cannot hold."""
    suffix = path.suffix.lower()
    if suffix not in VERBATIM:
        rows = [{name: flat(value) for name, value in row.items()} for row in rows]
        for cell in (x for row in rows for x in (*row, *row.values()) if isinstance(x, str)):
            if suffix == ".xlsx" and NOT_IN_XML.search(cell):
                raise ValueError(f"a sheet cannot hold {cell[:40]!r}")
            if suffix != ".xlsx" and is_formula(cell) and not _NUMBER.fullmatch(cell):
                raise ValueError(f"{cell[:40]!r} must be escaped, or a spreadsheet might run it")
    WRITERS[suffix](rows, path)


def flat(value: object) -> object:
    """A list or a mapping as JSON, which one cell can hold."""
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value


def _columns(rows: Sequence[Row]) -> list[str]:
    return [*dict.fromkeys(name for row in rows for name in row)]


def _delimited(delimiter: str, rows: list[Row], path: Path) -> None:
    # A spreadsheet set to another delimiter would split an unquoted cell such as `a;=1`.
    cells = (x for row in rows for x in (*row, *row.values()) if isinstance(x, str))
    is_plain = not any(re.search(r'[,;|\t"]', cell) for cell in cells)
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(
            stream,
            _columns(rows),
            delimiter=delimiter,
            quoting=csv.QUOTE_MINIMAL if is_plain else csv.QUOTE_ALL,
        )
        writer.writeheader()
        writer.writerows(rows)


def _json(rows: list[Row], path: Path) -> None:
    path.write_text("[\n" + ",\n".join(map(json.dumps, rows)) + "\n]\n", encoding="utf-8")


def _json_lines(rows: list[Row], path: Path) -> None:
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")


def _parquet(rows: list[Row], path: Path) -> None:
    table = pa.table({name: [row.get(name) for row in rows] for name in _columns(rows)})
    with path.open("wb") as stream:
        pq.write_table(table, stream)


def _workbook(rows: list[Row], path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    if len(rows) >= 2**20:
        raise ToolkitError(f"A sheet cannot hold {len(rows):,} rows. Export them as .csv.")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("predictions" if "prediction" in rows[0] else "pairs")

    def cell(value: object) -> object:
        if value is None:
            return None
        # As text, since openpyxl would round a number to 16 digits and so make ties.
        made = WriteOnlyCell(sheet, str(value))
        made.data_type = "s" if isinstance(value, str | bool) else "n"
        if isinstance(value, str) and is_formula(value):
            made.quotePrefix = True
        return made

    columns = _columns(rows)
    sheet.append([cell(name) for name in columns])
    for row in rows:
        sheet.append([cell(row.get(name)) for name in columns])
    book.save(path)


WRITERS: dict[str, Callable[[list[Row], Path], None]] = {
    ".csv": partial(_delimited, ","),
    ".tsv": partial(_delimited, "\t"),
    ".json": _json,
    ".jsonl": _json_lines,
    ".parquet": _parquet,
    ".xlsx": _workbook,
}
