"""Prints rows as a table, CSV, JSON, Markdown or LaTeX."""

import csv
import io
import json
import math
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from decimal import Decimal

from toolkit.cli import typesetting
from toolkit.cli.options import Format
from toolkit.cli.terminal import inert
from toolkit.result import Result, Row, shown
from toolkit.spreadsheets import as_text

_NARROWEST_COLUMN = 16


def print_result(result: Result, form: Format) -> None:
    """Print a result in the chosen format."""
    print_rows(result.columns, result, form)


def print_rows(columns: Sequence[str], rows: Iterable[Row], form: Format) -> None:
    """Print dicts in the chosen format."""
    if form is Format.json:
        separator = "[\n"
        for row in rows:
            sys.stdout.write(separator + _json(row))
            separator = ",\n"
        sys.stdout.write("[]\n" if separator == "[\n" else "\n]\n")
    elif form is Format.csv:
        sys.stdout.write(_csv_line(columns))
        sys.stdout.writelines(_csv_line(map(row.get, columns)) for row in rows)
    else:
        print_table(columns, [[row.get(column) for column in columns] for row in rows], form)


def print_table(
    columns: Sequence[str],
    rows: Sequence[Sequence[object]],
    form: Format = Format.table,
    indent: str = "",
) -> None:
    """Aligned columns. On a terminal long text wraps; nothing is ever cut off."""
    from rich.cells import cell_len

    lines = [
        [inert(shown(v)).replace("\n", " ").replace("\t", " ") for v in r] for r in (columns, *rows)
    ]
    numeric = [
        any(
            isinstance(row[i], int | float | Decimal) and not isinstance(row[i], bool)
            for row in rows
        )
        for i in range(len(columns))
    ]
    if form is not Format.table:
        typeset = typesetting.latex if form is Format.latex else typesetting.markdown
        echo("\n".join(typeset(lines, numeric)))
        return
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    if sys.stdout.isatty():
        room = shutil.get_terminal_size().columns - len(indent) - 2 * len(widths)
        widths = _fitted(widths, room)
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        cells = [
            textwrap.wrap(cell, width) if cell_len(cell) > width else [cell]
            for cell, width in zip(line, widths, strict=True)
        ]
        for depth in range(max(map(len, cells), default=0)):
            parts = []
            for cell, width, right in zip(cells, widths, numeric, strict=True):
                part = cell[depth] if depth < len(cell) else ""
                padding = " " * (width - cell_len(part))
                parts.append(padding + part if right else part + padding)
            echo(indent + "  ".join(parts).rstrip())


def print_notes(notes: Iterable[str], form: Format) -> None:
    """Lines below a table, of which an empty one is a gap. In LaTeX they are comments."""
    for note in notes:
        line = " ".join(note.splitlines())
        if form is Format.table:
            echo(line)
        elif line:
            echo(f"% {line}" if form is Format.latex else f"\n{typesetting.as_markdown(line)}")


def print_caveats(notes: Iterable[str], form: Format) -> None:
    """Notes without which a table would mislead. LaTeX typesets them below it."""
    if form is not Format.latex:
        print_notes(notes, form)
        return
    for note in notes:
        echo(typesetting.latex_note(" ".join(note.splitlines())))


def echo(line: str = "") -> None:
    """Print a line of the result."""
    sys.stdout.write(f"{inert(line)}\n")


def _fitted(widths: list[int], room: int) -> list[int]:
    cap = max(widths, default=0)
    while cap > _NARROWEST_COLUMN and sum(min(width, cap) for width in widths) > room:
        cap = min(cap - 1, max(room, _NARROWEST_COLUMN))
    return [min(width, cap) for width in widths]


def _json(value: object) -> str:
    return json.dumps(_plain(value), default=shown)


def _plain(value: object) -> object:
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if hasattr(value, "nanoseconds"):  # Arrow's interval is a tuple
        return shown(value)
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if isinstance(value, Decimal):  # DuckDB's sums of integers arrive as these
        return int(value) if value.as_tuple().exponent == 0 else float(value)
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value


def _csv_line(values: Iterable[object]) -> str:
    # `csv` quotes a carriage return only if its own line ending has one.
    line = io.StringIO()
    csv.writer(line, lineterminator="\r\n").writerow(map(_csv_cell, values))
    return f"{line.getvalue()[:-2]}\n"


def _csv_cell(value: object) -> object:
    if isinstance(value, bytes):
        value = shown(value)
    if isinstance(value, bool | tuple):
        return shown(value)
    if isinstance(value, dict | list):
        return _json(value)
    if not isinstance(value, str):
        return value
    text = as_text(value)
    return inert(text) if sys.stdout.isatty() else text
