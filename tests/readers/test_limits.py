"""What is beyond a limit is refused without being taken into memory."""

import gzip
import io
import sys
import tracemalloc
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pyarrow as pa
import pytest

from tests.readers.files import column, parquet, refusal, rows_of, saved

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


def test_too_many_columns():
    assert "over 2,000 columns" in refusal("t,h" + ",x" * 100_000 + "\na,b")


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
    assert "200 times its size" in refusal_in_bounded_memory(gzip.compress(b"a,b\n" * MB) * 250)


def test_a_workbook_that_balloons():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 40 * MB)
    assert "200 times its size" in refusal_in_bounded_memory(out.getvalue())


@pytest.mark.parametrize("store_schema", [True, False], ids=["categories", "strings"])
def test_parquet_that_balloons_by_repeating_a_value(store_schema):
    texts = pa.DictionaryArray.from_arrays([0] * 1000, ["x" * 8 * MB])
    content = parquet(
        pa.table({"t": texts, "h": ["b"] * 1000}),
        compression="zstd",
        store_schema=store_schema,
        write_statistics=False,
    )
    pool = pa.default_memory_pool()  # tracemalloc does not see it
    before = pool.total_bytes_allocated()
    assert "200 times its size" in refusal_in_bounded_memory(content)
    assert pool.total_bytes_allocated() - before < 512 * MB
