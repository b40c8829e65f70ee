"""HTML, PDF and Word as a reader sees them, for a corpus as for an answer's source."""

import sys
from pathlib import Path

import pytest

from tests.readers.office_files import LOGO, PICTURE, archive, lines, pdf, run, word
from toolkit import ToolkitError
from toolkit.readers import answers, documents, markup
from toolkit.readers.records import Reading

POOL = "The pool opens at six."


def as_source(path):
    return [each.text for each in answers.one("A b.", path, None, Reading()).documents]


def as_corpus(path):
    return [text for _, text in documents.read(path, None, Reading())]


@pytest.fixture(params=[as_source, as_corpus])
def read(request):
    def in_folder(name, content):
        Path("notes").mkdir()
        Path("notes", name).write_bytes(content)
        (text,) = request.param(Path("notes"))
        return text

    return in_folder


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<h2>Fees</h2><!-- 9 --><p>It is\n <b>3</b>&nbsp;&euro;.<br>Pay.<script>9</script>", "## Fees\n\nIt is 3 €.\nPay."),
        ("<p hidden>a<p style='DISPLAY: none'>b<p style='visibility:hidden'>c<p>d<template>e</template>", "d"),
        ("<style>/* } */ .x, #y {display:none} p {display:block} .x.on {display:block}</style><p class=x>a<p id=y>b<p class='x on'>c", "c"),
        ("<style>@media print {p {display:none}} p::after {display:none} p:-odd {display:none}</style><p>a", "a"),
        ("<p>Now <del>50</del> 40<sup>1</sup> on the 1<sup>st</sup>", "Now 40^1 on the 1st"),
        ("<ol start=2><li>a<ul><li>b</ul><li hidden>c<li>d</ol>", "2. a\n   - b\n3. d"),
        ("<a href=x><div>a</div><div>b</div></a><pre>c\nd</pre>", "a\n\nb\n\nc\nd"),
        (
            "<table><caption>Fees</caption><tr><th>Plan<th colspan=2>Price<tr><td rowspan=2>a|b<td>1<td>2<tr><td>3<td>4</table>",
            "Fees\n\n| Plan | Price | Price |\n| --- | --- | --- |\n| a\\|b | 1 | 2 |\n| a\\|b | 3 | 4 |",
        ),
        ("<table><tr><th>Mass<td>2 kg<tr><th>Size<td>1 m</table>", "|  |  |\n| --- | --- |\n| Mass | 2 kg |\n| Size | 1 m |"),
        ("<table><tr><td><h1>a</h1><p>b<td>c</table>", "# a\n\nb\n\nc"),
    ],
)  # fmt: skip
def test_a_page_is_what_a_reader_sees(html, expected):
    assert markup.page(html).text == expected


@pytest.mark.parametrize(
    ("chunk", "expected"),
    [
        ("days.</p><p>It is <b>free</b>.<!-- no -->", "days.\n\nIt is free."),
        ("# Fees\n\n- It is <b>free</b>.\n- Pay. <span hidden>9</span>", "# Fees\n\n- It is free.\n- Pay."),
        ("It is free.<!-- It is 9. --> Pay.", "It is free. Pay."),
        ("If a<b and c>d, write to <ann@example.org>.", None),
        ("<s> Bees hum. </s> <t> Owls hunt. </t>", None),
        ("End it with `</div>`.", None),
    ],
)  # fmt: skip
def test_a_chunk_is_html_only_if_it_plainly_is(chunk, expected):
    assert markup.seen(chunk).text == (expected or chunk)


@pytest.mark.parametrize("name", ["a.html", "a.txt"])
def test_a_page_in_a_file(read, name):
    assert read(name, f"<!DOCTYPE html><title>Hours</title><!-- ten --><p>{POOL}".encode()) == POOL


@pytest.mark.parametrize("name", ["a.pdf", "a"])
def test_a_pdf_with_a_logo_a_blank_page_and_a_broken_word(read, name):
    content = pdf(f"{LOGO} {lines(POOL)}", "", lines("It needs reno-\nvation in"), lines("spring."))
    assert read(name, content) == f"{POOL}\n\nIt needs reno-\nvation in\nspring."


def test_a_cover_is_named_and_makes_no_scan(read, caplog):
    assert read("a.pdf", pdf(PICTURE, *[lines(POOL)] * 10)).count(POOL) == 10
    assert "a.pdf has only a picture on page 1" in caplog.text


def test_word_keeps_its_structure_and_drops_what_is_unseen(read):
    rows = "".join(
        f"<w:tr>{''.join(f'<w:tc><w:p>{run(cell)}</w:p></w:tc>' for cell in row)}</w:tr>"
        for row in (("Plan", "Price"), ("Pro", "12"))
    )
    body = (
        f'<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr>{run("Fees")}</w:p>'
        f"<w:p>{run('It is ')}{run('not ', '<w:vanish/>')}<w:del>{run('dear')}</w:del>"
        f"<w:ins>{run('free', '<w:b/>')}</w:ins></w:p><w:tbl>{rows}</w:tbl>"
    )
    expected = "# Fees\n\nIt is free\n\n| Plan | Price |\n| --- | --- |\n| Pro | 12 |"
    assert read("a.docx", word(body)) == expected


UNREADABLE = {
    "scan.pdf": (pdf(PICTURE), "has no text on page 1, as in a scan"),
    "stamped.pdf": (pdf(f"{PICTURE} {lines('Scanned by an app')}"), "has no text on page 1"),
    "half.pdf": (pdf(lines(POOL), PICTURE), "has no text on page 2"),
    "blank.pdf": (pdf(""), "has no text"),
    "cut.pdf": (pdf(lines(POOL))[:60], "is a damaged or locked PDF"),
    "blank.docx": (word("<w:p/>"), "has no text"),
    "cut.docx": (word("<w:p>"), "is no sound Word file"),
    "bomb.docx": (word(" " * (33 << 20)), "expands to over"),
    "talk.pptx": (archive("ppt/presentation.xml", "<p/>"), "is an archive, and no Word file"),
    "old.doc": (b"\xd0\xcf\x11\xe0\0", "is a picture, or in a format that is not read"),
    "a.rtf": (rb"{\rtf1 a}", "is a picture, or in a format that is not read"),
    "app.html": (b"<div></div><script>a</script>", "shows no text"),
    "deep.html": (b"<div>" * 5000, "has HTML that is nested too deeply"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_a_file_that_cannot_be_read_is_named(read, name):
    content, message = UNREADABLE[name]
    with pytest.raises(ToolkitError, match=f"{name} {message}"):
        read(name, content)


@pytest.mark.parametrize("library", ["pypdfium2", "mammoth"])
def test_a_missing_extra_is_named(read, monkeypatch, library):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(ToolkitError, match=r"pip install '.\[documents\]'"):
        read(*(("a.docx", word("")) if library == "mammoth" else ("a.pdf", pdf(""))))
