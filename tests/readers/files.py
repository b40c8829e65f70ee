"""Writes pairs in each format, and reads them back."""

import csv
import io
import json
import re
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from toolkit import ToolkitError
from toolkit.readers import sources

HEADER = ("id", "premise", "hypothesis", "label")
ROWS = [
    ("1", "The café isn't open, Zoë said.", "The café is closed.", "entailment"),
    ("2", 'She said "no" to Tom & Ann.', "She agreed.", "contradiction"),
    ("3", "A man sleeps; a dog barks.", "A man is tired.", "neutral"),
]


def dicts(rows=ROWS):
    return [dict(zip(HEADER, row, strict=True)) for row in rows]


def delimited(rows=ROWS, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows([HEADER, *rows])
    return out.getvalue()


def json_lines(rows=ROWS):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in dicts(rows))


def xml(rows=ROWS):
    pairs = (
        f'<pair id={quoteattr(i)} entailment="{label}">\n<t>{escape(t)}</t><h>{escape(h)}</h></pair>\n'
        for i, t, h, label in rows
    )
    return f"<devset>\n{''.join(pairs)}</devset>\n"


def workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f"):
            cell.data_type = "s"  # a sentence may start with =
    book.save(out)
    return out.getvalue()


def rewritten(content, change):
    """A workbook with a change to the XML of each of its parts."""
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name).decode()))
    return out.getvalue()


def sheet_xml(rows):
    """A workbook whose one sheet has these <row> elements."""
    return rewritten(
        workbook(pairs=[]),
        lambda s: re.sub(
            "<sheetData.*?>(</sheetData>)?", lambda _: f"<sheetData>{rows}</sheetData>", s
        ),
    )


def parquet(table, **options):
    out = io.BytesIO()
    pq.write_table(table, out, **options)
    return out.getvalue()


TEXT_FORMATS = {
    "csv": delimited,
    "semicolons": lambda rows: delimited(rows, delimiter=";"),
    "tsv": lambda rows: delimited(rows, delimiter="\t"),
    "jsonl": json_lines,
    "json": lambda rows: json.dumps(dicts(rows), ensure_ascii=False, indent=1),
    "json object": lambda rows: json.dumps({"version": 1, "data": dicts(rows)}, indent=1),
    "xml": xml,
}
FORMATS = {
    **TEXT_FORMATS,
    "xlsx": lambda rows: workbook(pairs=[HEADER, *rows]),
    "parquet": lambda rows: parquet(pa.Table.from_pylist(dicts(rows))),
}


def saved(content):
    """A file in the test's own folder, with a name that does not give its format away."""
    path = Path("pairs.dat")
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def load(source, **options):
    """Read a file's content, a path or data in memory."""
    source = saved(source) if isinstance(source, str | bytes) else source
    (pairs,) = sources.read([source], "pairs", sources.reading_from(options))
    return pairs


def column(source, name, **options):
    return load(source, **options).rows[name].to_pylist()


def rows_of(source, **options):
    pairs = load(source, **options).rows.select(["pair_id", "text", "hypothesis", "gold"])
    return [tuple(row.values()) for row in pairs.to_pylist()]


def refusal(source, **options):
    with pytest.raises(ToolkitError) as caught:
        load(source, **options)
    return str(caught.value)
