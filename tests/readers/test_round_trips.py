"""Whatever pairs are written, the same pairs are read."""

import gzip
import io
import json
import sys
import unicodedata
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.readers.files import FORMATS, HEADER, ROWS, dicts, rows_of, xml
from toolkit.readers.labels import LABELS

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
)
PIECES = [*"abZ09 ,;|\"'\\<>&={}[]#éß語🙂", '""', "N/A", "null", "007", "&amp;", "]]>"]


def pairs(*more_pieces):
    pieces = st.lists(st.sampled_from([*PIECES, *more_pieces]), min_size=1, max_size=8)
    sentences = pieces.map(lambda each: unicodedata.normalize("NFC", "".join(each)).strip()).filter(
        bool
    )
    ids = st.text("0123abc", min_size=1, max_size=4)
    rows = st.tuples(ids, sentences, sentences, st.sampled_from(LABELS))
    return st.lists(rows, min_size=1, max_size=5, unique_by=lambda row: row[0])


@pytest.mark.parametrize("form", FORMATS)
@seeded
@given(data=st.data())
def test_files(form, data):
    rows = data.draw(pairs("\t") if form == "xml" else pairs("\t", "\n"))
    assert rows_of(FORMATS[form](rows)) == rows


@seeded
@given(pairs())
def test_tsv_whose_quotes_are_text(rows):
    content = "".join("\t".join(row) + "\n" for row in [HEADER, *rows])
    assert rows_of(content, quoting="none") == rows


@pytest.mark.parametrize("kind", [list, iter, pd.DataFrame, pa.Table.from_pylist])
@seeded
@given(rows=pairs("\t", "\r\n"))
def test_data_in_memory(kind, rows):
    assert rows_of(kind(dicts(rows))) == rows


@pytest.mark.parametrize("form", FORMATS)
def test_gzip_on_standard_input(form, monkeypatch):
    content = FORMATS[form](ROWS)
    packed = gzip.compress(content.encode() if isinstance(content, str) else content)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(packed)))
    assert rows_of(Path("-")) == rows_of(packed) == ROWS


def test_one_line_documents_across_many_chunks():
    rows = [(str(n), "é" * (n % 50 + 1), "h", "neutral") for n in range(5000)]
    assert rows_of(json.dumps(dicts(rows))) == rows
    assert rows_of(xml(rows).replace("\n", "").replace("é", "&eacute;")) == rows
