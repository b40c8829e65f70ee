"""What is beyond a limit is refused without being taken into memory."""

import gzip
import io
import json
import sys
import tracemalloc
import zipfile
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pyarrow as pa
import pytest

from tests.readers.files import column, parquet, refusal, rows_of, saved, sheet_xml
from toolkit import ToolkitError
from toolkit.readers import documents, ids, records, streams, synonyms
from toolkit.readers.formats import json_object
from toolkit.readers.records import Reading

MB = 1 << 20


def refusal_in_bounded_memory(content):
    path = saved(content)
    tracemalloc.start()
    try:
        message = refusal(path)
        assert tracemalloc.get_traced_memory()[1] < 32 * MB
    finally:
        tracemalloc.stop()
    return message


@pytest.mark.parametrize(("side", "limit"), [("text", 100_000), ("hypothesis", 5_000)])
def test_the_longest_sentences(side, limit):
    pair = {"text": "a", "hypothesis": "b"}
    assert column([{**pair, side: "x" * limit}], side) == ["x" * limit]
    assert f"the limit is {limit:,}" in refusal([{**pair, side: "x" * (limit + 1)}])


@pytest.mark.parametrize(
    "start", ["", "t,h\na,", '{"t": "', '[{"t": "', "<c><pair><t>", '<c><pair id="']
)
def test_an_endless_line(start):
    assert "over 4,000,000 characters" in refusal_in_bounded_memory(start + "x" * 40 * MB)


def test_an_endless_line_on_standard_input(monkeypatch):
    served = []

    def read(count):
        served.append(count)
        return b"x" * count

    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=SimpleNamespace(read=read)))
    assert "Standard input has a line of over" in refusal(Path("-"))
    assert sum(served) < 32 * MB


@pytest.mark.parametrize("around", ["{}", "[{}]"])
def test_nested_json(around):
    def nested(depth):
        return around.format(
            '{"t": "a", "h": "b", "x": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}"
        )

    assert column(nested(100), "text") == ["a"]
    assert "nested over 100" in refusal(nested(101))
    assert "nested over 100" in refusal(nested(100_000))


def test_brackets_in_a_sentence_are_not_nesting():
    assert column('{"t": "' + "[" * 200 + '", "h": "b"}', "text") == ["[" * 200]


@pytest.mark.parametrize(
    ("chunk", "most_served"),
    [(b"a,b\n" * (MB // 4), 48), (b"a" * MB + b"\n", 64)],
    ids=["lines", "bytes"],
)
def test_endless_standard_input(monkeypatch, chunk, most_served):
    chunks = iter([chunk] * (most_served + 1))
    monkeypatch.setattr(streams, "_MOST_PIPED", 64 * MB - 1)
    monkeypatch.setattr(
        sys, "stdin", SimpleNamespace(buffer=SimpleNamespace(read=lambda _: next(chunks)))
    )
    assert "the limit for a pipe" in refusal(Path("-"))


WIDE = {"t": "a", "h": "b", **{f"x{n}": "" for n in range(3000)}}
TOO_WIDE = {
    "csv": lambda: "t,h" + ",x" * 100_000 + "\na,b",
    "one row of csv": lambda: "t,h\na,b\n" + "a," * 3000,
    "empty cells": lambda: "t,h\na,b" + "," * 100_000,
    "jsonl": lambda: f"{json.dumps(WIDE)}\n" * 2,
    "json": lambda: json.dumps(WIDE),
    "xml": lambda: f"<c><pair>{''.join(f'<{name}>a</{name}>' for name in WIDE)}</pair></c>",
    "parquet": lambda: parquet(pa.Table.from_pylist([WIDE])),
    "xlsx": lambda: sheet_xml(f"<row>{'<c><v>1</v></c>' * 3000}</row>"),
}


@pytest.mark.parametrize("form", TOO_WIDE)
def test_too_many_columns(form):
    assert "over 2,000 columns" in refusal(TOO_WIDE[form]())


def test_a_long_name_counts_in_every_row():
    assert "200 times its size" in refusal("t,h," + "x" * 100_000 + "\na,b," * 1000)


def test_one_json_object_is_measured_before_it_is_parsed(monkeypatch):
    monkeypatch.setattr(json_object, "_MOST_VALUES", 100)
    assert "100 commas and brackets" in refusal('{"data": [' + "0," * 100)


@pytest.mark.parametrize(
    "start", ['<!DOCTYPE c [<!ATTLIST pair note CDATA "{}">]><c>', '<c xmlns="{}">']
)
def test_xml_that_repeats_a_declaration_in_each_element(start):
    pairs = "<pair><t>a</t><h>b</h></pair>" * 1000 + "</c>"
    assert "over 2,000 characters" in refusal_in_bounded_memory(start.format("x" * MB) + pairs)
    assert len(rows_of(start.format("x") + pairs)) == 1000


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (lambda: f"<row>{'<c/>' * MB}</row>", "more cells in a row"),
        (lambda: '<row r="2000000000"><c><v>1</v></c></row>', "1,048,576 rows"),
        (lambda: f"<row><c><v>{'1' * 5 * MB}</v></c></row>", "4,000,000 characters"),
    ],
    ids=["cells", "rows", "characters"],
)
def test_a_sheet_that_no_spreadsheet_could_hold(rows, cause):
    assert cause in refusal_in_bounded_memory(sheet_xml(rows()))


@pytest.mark.parametrize(
    ("reader", "row"), [(ids, "7\n"), (ids, '{"id": 7}\n'), (synonyms, "car,auto\n")]
)
def test_the_longest_list(monkeypatch, reader, row):
    monkeypatch.setattr(reader, "LIST", replace(records.LIST, most_rows=3))
    assert len(reader.read(saved(row * 3))) == 3
    for count in (4, 100):
        with pytest.raises(ToolkitError, match="over 3 rows"):
            reader.read(saved(row * count))


def test_the_longest_document():
    assert documents.text_of(saved("abc"), Reading(), 3) == "abc"
    with pytest.raises(ToolkitError, match="over 3 characters"):
        documents.text_of(saved("abcd"), Reading(), 3)


def test_a_long_run_of_spaces_in_xml():
    assert "the limit is 100,000" in refusal(f"<c><pair><t>a{' ' * MB}b</t><h>c</h></pair></c>")


def test_entity_expansion():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    content = f'<!DOCTYPE c [<!ENTITY e0 "ha">{levels}]><c><pair><t>&e9;</t><h>b</h></pair></c>'
    assert "declares XML entities" in refusal_in_bounded_memory(content)


def test_an_external_entity_is_not_fetched(tmp_path):
    (other := tmp_path / "other.txt").write_text("private")
    content = f'<!DOCTYPE c [<!ENTITY x SYSTEM "{other.as_uri()}">]><c><pair><t>&x;</t><h>b</h></pair></c>'
    assert "declares XML entities" in refusal(content)


def test_an_external_dtd_is_not_fetched(tmp_path):
    (dtd := tmp_path / "c.dtd").write_text('<!ATTLIST pair value CDATA "TRUE">')
    content = f'<!DOCTYPE c SYSTEM "{dtd.as_uri()}"><c><pair><t>a</t><h>b</h></pair></c>'
    assert rows_of(content) == [("1", "a", "b", None)]


def test_gzip_that_balloons():
    assert "200 times its size" in refusal_in_bounded_memory(gzip.compress(b"a" * MB + b"\n") * 250)
    assert "1,000,000 rows" in refusal_in_bounded_memory(gzip.compress(b"t,h\n" * 2 * MB))


def test_gzip_of_endless_empty_objects():
    content = gzip.compress(b'{"data": [' + b"{}," * 2 * MB + b"{}]}")
    assert "200 times its size" in refusal_in_bounded_memory(content)


def test_a_workbook_that_balloons():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 40 * MB)
    assert "200 times its size" in refusal_in_bounded_memory(out.getvalue())


@pytest.mark.parametrize("store_schema", [True, False], ids=["categories", "strings"])
@pytest.mark.parametrize("nesting", ["none", "list", "list of structs"])
def test_parquet_that_balloons_by_repeating_a_value(store_schema, nesting):
    texts = pa.DictionaryArray.from_arrays([0] * 1000, ["x" * 8 * MB])
    if nesting == "list of structs":
        texts = pa.StructArray.from_arrays([texts], ["sentence"])
    if nesting != "none":
        texts = pa.ListArray.from_arrays([0, 1000], texts)
    content = parquet(
        pa.table({"t": texts, "h": ["b"] * len(texts)}),
        compression="zstd",
        store_schema=store_schema,
        write_statistics=False,
    )
    pool = pa.default_memory_pool()  # tracemalloc does not see it
    before = pool.total_bytes_allocated()
    assert "200 times its size" in refusal_in_bounded_memory(content)
    assert pool.total_bytes_allocated() - before < 512 * MB


def test_parquet_that_balloons_by_a_run_of_nothing():
    gaps = pa.ListArray.from_arrays([0, 10 * MB], pa.nulls(10 * MB))
    content = parquet(pa.table({"t": ["a"], "h": ["b"], "x": gaps}))
    assert "200 times its size" in refusal_in_bounded_memory(content)
