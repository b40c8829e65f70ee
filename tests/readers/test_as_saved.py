"""Files as people and their programs save them."""

import json
import unicodedata

import pytest

from tests.readers.files import (
    FORMATS,
    HEADER,
    ROWS,
    TEXT_FORMATS,
    column,
    delimited,
    json_lines,
    load,
    refusal,
    rows_of,
    saved,
    workbook,
    xml,
)
from toolkit import ToolkitError
from toolkit.readers import formats, ids, synonyms
from toolkit.readers.records import Reading

SAVED = {
    "BOM": lambda s: s.encode("utf-8-sig"),
    "CRLF": lambda s: s.replace("\n", "\r\n"),
    "CR": lambda s: s.replace("\n", "\r"),
    "empty lines": lambda s: "\n" + s.replace("\n", "\n\n"),
    "no last line ending": str.rstrip,
    "decomposed": lambda s: unicodedata.normalize("NFD", s),
    "label case": lambda s: s.replace("neutral", " NEUTRAL "),
}
TABLES = {
    "title": lambda s: "My pairs, second draft\n\n" + s,
    "sep line": lambda s: "sep=,\r\n" + s,
    "header case": lambda s: s.replace("id,premise,hypothesis", "ID, Premise ,HYPOTHESIS"),
    "trailing cells": lambda s: s.replace("\r\n", ",,\r\n"),
    "empty cells": lambda s: s + ",,,\r\n",
    "float ids": lambda s: s.replace("\n1,", "\n1.0,"),
}


@pytest.mark.parametrize("form", TEXT_FORMATS)
@pytest.mark.parametrize("change", SAVED)
def test_text_files(form, change):
    assert rows_of(SAVED[change](TEXT_FORMATS[form](ROWS).replace("\r\n", "\n"))) == ROWS


@pytest.mark.parametrize("change", TABLES)
def test_tables(change):
    assert rows_of(TABLES[change](delimited())) == ROWS


@pytest.mark.parametrize("form", FORMATS)
def test_text_that_looks_like_a_value_stays_text(form):
    rows = [("007", "N/A", "null", "neutral"), ("7", "007", "1.0", "neutral")]
    assert rows_of(FORMATS[form](rows)) == rows


@pytest.mark.parametrize("form", ["csv", "tsv", "jsonl", "json"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-be", "utf-32"])
def test_another_encoding_is_read_when_it_is_named(form, encoding):
    content = TEXT_FORMATS[form](ROWS).encode(encoding)
    message = refusal(content)
    assert "is not UTF-8" in message and "--encoding" in message and "cp1252" in message
    assert rows_of(content, encoding=encoding) == ROWS


def test_utf16_that_is_also_valid_utf8_is_refused():
    assert "is not UTF-8" in refusal("t,h\na,b".encode("utf-16-le"))


@pytest.mark.parametrize("encoding", ["UTF-16", "ISO-8859-1", "windows-1252"])
def test_xml_is_in_the_encoding_that_it_declares(encoding):
    assert rows_of(f'<?xml version="1.0" encoding="{encoding}"?>{xml()}'.encode(encoding)) == ROWS


@pytest.mark.parametrize(("declared", "real"), [("UTF-8", "cp1251"), ("Shift_JIS", "shift_jis")])
def test_xml_that_the_parser_cannot_decode_needs_the_option(declared, real):
    content = f'<?xml version="1.0" encoding="{declared}"?><pair><t>пил</t><h>b</h></pair>'
    assert "--encoding" in refusal(content.encode(real))
    assert column(content.encode(real), "text", encoding=real) == ["пил"]


@pytest.mark.parametrize("read", [ids.read, synonyms.read])
def test_a_list_is_not_offered_an_option_that_it_lacks(read):
    with pytest.raises(ToolkitError, match=r"caf\\xe9.*Save it as UTF-8\.$"):
        read(saved("café,bar\n".encode("cp1252")))


def test_a_mark_under_any_name_for_utf8():
    assert rows_of(json_lines().encode("utf-8-sig"), encoding="UTF8") == ROWS


def test_meta_is_as_clean_as_the_sentences():
    assert json.loads(column("t,h,place\na,b, Cafe\u0301 \n", "meta")[0]) == {"place": "Café"}


def test_bare_quotes_in_tsv_do_not_merge_rows():
    assert column('t\th\n"Go on\ta\nb\tc\nStop"\td\n', "text") == ['"Go on', "b", 'Stop"']


def test_tsv_with_both_kinds_of_quoting_needs_the_option():
    content = 't\th\n"a ""b"" c"\td\n"e" f\tg\n'
    assert "--quoting" in refusal(content)
    assert column(content, "text", quoting="none") == ['"a ""b"" c"', '"e" f']


def test_html_entities_are_read_but_cdata_is_literal():
    content = "<c><pair><t>caf&eacute; &amp; &#233;</t><h><![CDATA[&eacute;]]></h></pair></c>"
    assert rows_of(content) == [("1", "café & é", "&eacute;", None)]


@pytest.mark.parametrize(
    ("inside", "text"),
    [
        ("Ann ran<br/>Bob <b>sat</b>.", "Ann ran Bob sat."),
        ("un<b>hap</b><i>py</i> H<sub>2</sub>O", "unhappy H2O"),
        ("<P>One.</P>Two.<li>Three</li>", "One. Two. Three"),
        ("<tok>a</tok><tok>b</tok> c<gap/>d", "a b c d"),
        ("(<name>Bo</name>'s)", "(Bo's)"),
    ],
)
def test_markup_inside_a_text(inside, text):
    assert column(f"<c><pair><t>{inside}</t><h>b</h></pair></c>", "text") == [text]


def test_a_row_may_have_more_votes_than_the_header_names():
    top = "sentence1\tsentence2\tlabel1\tgold_label\n"
    content = top + "a\tb\tneutral\tneutral\tentailment\tentailment\tentailment\n"
    assert column(content, "gold") == ["entailment"]
    assert "5 fields where" in refusal(top + "a\tb\tsplit text\tneutral\tneutral\n")


def test_fracas_premises_are_joined():
    content = """<fracas-problems><comment class="section">1 Plurals</comment>
        <problem id="001" fracas_answer="yes"><p>Ann
          sang.</p><p>Bo sang.</p><q>Did two?</q><h>Two sang.</h></problem></fracas-problems>"""
    assert rows_of(content) == [("001", "Ann sang. Bo sang.", "Two sang.", "entailment")]
    assert column(content, "task") == ["1 Plurals"]


def test_excel_booleans_numbers_titles_and_notes():
    rows = [["Draft"], [], HEADER, [1.0, "a", "b", True], [], [2, "c", "d", False]]
    content = workbook(notes=[["Read me"]], pairs=rows)
    assert rows_of(content) == [("1", "a", "b", "entailment"), ("2", "c", "d", "not_entailment")]
    assert "1 row above the header" in load(content).summary


def test_several_sheets_need_the_option():
    content = workbook(dev=[HEADER, ROWS[0]], test=[HEADER, ROWS[1]])
    assert "--sheet" in refusal(content)
    assert rows_of(content, sheet="test") == [ROWS[1]]
    assert "Did you mean 'test'" in refusal(content, sheet="tests")


@pytest.mark.parametrize(
    "content", ["1 yes\n2 no\n", workbook(a=[["1", "yes"], ["2", "no"]])], ids=["text", "xlsx"]
)
def test_a_table_that_may_lack_a_header_keeps_its_first_row(content):
    with formats.open_table(
        saved(content), Reading(may_lack_header=True), lambda _: False
    ) as table:
        assert [record.fields["column_2"] for record in table.records] == ["yes", "no"]


@pytest.mark.parametrize(
    "title", ["Results of run 4\n", "Prediction\n\n", "Run 4, second try\n", "sep=,\n"]
)
def test_a_title_may_stand_above_a_header_that_need_not_be_there(title):
    def is_header(cells):
        return "prediction" in map(str.lower, cells)

    path = saved(f"{title}id,prediction\nq1,yes\nq2,no\n")
    with formats.open_table(path, Reading(may_lack_header=True), is_header) as table:
        assert [tuple(record.fields.items()) for record in table.records] == [
            (("id", "q1"), ("prediction", "yes")),
            (("id", "q2"), ("prediction", "no")),
        ]


def test_a_sep_line_settles_the_delimiter():
    path = saved("sep=;\nq1;0,9\nq2;0,1\n")
    with formats.open_table(path, Reading(may_lack_header=True), lambda _: False) as table:
        assert [record.fields["column_2"] for record in table.records] == ["0,9", "0,1"]


def test_lists_with_trailing_spaces_or_columns_in_another_order():
    assert ids.read(saved("a \nb \n")) == ["a", "b"]
    assert synonyms.read(saved("pos,note,synonym,lemma\nn,,auto,car\n")) == [("car", "auto", "n")]


def test_a_listed_word_that_could_name_a_column_is_no_header():
    assert ids.read(saved("a\nb\nindex\nc\n")) == ["a", "b", "index", "c"]
    assert ids.read(saved("The hard ones\nid\na\n")) == ["a"]
    assert len(synonyms.read(saved("car,auto\nequivalent,synonym\n"))) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("\n \n", "is empty"),
        ("premise,hypothesis\n", "holds no pairs"),
        (b"%PDF-1.7", "a PDF"),
        ('```json\n[{"t": "a", "h": "b"}]\n```', "a code fence"),
        (b"\x80\x04\x95", "a pickle"),
        ('{"data": [\n{"t": "a", "h": "b"}\n', "not valid JSON"),
        (b"a".ljust(257, b"\0") + b"ustar\x0000", "a tar archive"),
        ("version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (b"\x1f\x8b\x08", "damaged gzip"),
        (b"PAR1 cut", "damaged Parquet"),
        (b"PK\x03\x04 cut", "no sound xlsx"),
        (xml()[:-12], "not well-formed"),
        ('[{"t": "a", "h": "b"},', "not valid JSON"),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 20 else "",
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(content, cause):
    message = refusal(content)
    assert message.startswith("pairs.dat ") and cause in message
